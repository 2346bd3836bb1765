// What a correction needs to ask: which entity, which mentions, which words.
import { counted, fill, folded, h } from "../../reports/web/dom.js";
import { matching } from "../../reports/web/entities.js";
import { form, pick } from "./dialogs.js";
import { inContext, who } from "./parts.js";

const NEAR = 1500;
const ONE_BY_ONE = 12;

/** An entity; those mentioned near a place come first. With `fresh`, null stands for a new one. */
export function whichEntity(title, reading, { near, except, fresh }) {
  const around = near ? reading.within({ start: near.start - NEAR, end: near.end + NEAR / 3 }) : [];
  const distance = ({ start }) => (start <= near.start ? near.start - start : 3 * (start - near.start));
  const type = near?.entity?.type ?? "person";
  const unlikely = ({ entity }) => (entity.type !== type) + (entity.mentions.length < 2);
  const close = around.filter(({ entity }) => entity).sort((a, b) => unlikely(a) - unlikely(b) || distance(a) - distance(b));
  const entities = [...new Set([...close.map(({ entity }) => entity), ...reading.entities])].filter((each) => each !== except);
  const option = (entity) => ({
    value: entity, note: counted(entity.mentions.length, "mention"),
    get label() {
      return [who(entity), h("span", { class: "about" }, entity.aliases.join(", "))];
    },
  });
  return pick(title, (query) => {
    const options = matching(entities, query).map(option);
    const own = fresh && { value: null, label: h("span", { class: "fresh" }, fresh) };
    if (own && folded(fresh).includes(folded(query))) options.splice(query ? options.length : 0, 0, own);
    return options;
  }, { first: fresh && near.entity ? 1 : 0, placeholder: "Search names", nothing: "No entity has that name." });
}

/** Words of the text that are no mention yet, nearest first. */
export function whichWords({ content, reading, selected, view }) {
  const here = selected && view.inView(selected) ? selected.start : view.position();
  const search = (query) => {
    if (!query) return [];
    const words = query.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+").replace(/['’]/g, "['’]");
    const found = content.string.matchAll(new RegExp(`(?<![\\p{L}\\p{N}])${words}(?![\\p{L}\\p{N}])`, "giu"));
    return Array.from(found, (each) => ({ start: content.point(each.index), end: content.point(each.index + each[0].length) }))
      .filter((span) => !reading.at(span))
      .sort((a, b) => Math.abs(a.start - here) - Math.abs(b.start - here))
      .map((span) => ({ value: span, get label() { return inContext(content, span); } }));
  };
  return pick("Add a mention", search, { placeholder: "Type its words", nothing: "Type whole words that are no mention yet. The nearest come first." });
}

/** The mentions that are to leave an entity: one by one if they are few, or else by wording. */
export function whichMentions(content, mention) {
  const { name, mentions } = mention.entity;
  const groups = new Map();
  for (const each of mentions) {
    const wording = mentions.length > ONE_BY_ONE ? folded(content.words(each)) : each;
    if (!groups.has(wording)) groups.set(wording, []);
    groups.get(wording).push(each);
  }
  const rows = [...groups.values()].sort((a, b) => b.length - a.length).map((members) => ({
    members, box: h("input", { type: "checkbox", checked: members.includes(mention), autofocus: members.includes(mention) }),
  }));
  const onward = h("input", { type: "checkbox" });
  const chosen = () => rows.flatMap(({ members, box }) => (box.checked ? members : [])).filter(({ start }) => !onward.checked || start >= mention.start);
  const total = h("p", { class: "empty", role: "status" });
  const count = () => {
    const leaving = chosen().length;
    const fault = !leaving ? "Choose the mentions that leave." : leaving === mentions.length ? "At least one mention must stay." : "";
    rows[0].box.setCustomValidity(fault);
    fill(total, fault || `${counted(leaving, "mention")} will form a new entity.`);
  };
  const row = ({ members: [first, ...others], box }) => h(
    "label", {}, box,
    others.length ? [h("span", { class: "context" }, h("mark", {}, content.words(first))), h("span", { class: "count" }, others.length + 1)] : inContext(content, first),
  );
  count();
  const fields = h(
    "div", { onchange: count }, h("div", { class: "choices", role: "group", "aria-label": "Mentions that leave" }, rows.map(row)),
    mentions.length > ONE_BY_ONE && h("label", { class: "option" }, onward, "Only from the selected mention on"), total,
  );
  return form(`Split ${name}`, "Split", fields, chosen);
}
