// What the last change to the ruleset did to the open document.
import { counted, h, roving } from "../../reports/web/dom.js";
import { place } from "./foresight.js";
import { inContext, quoted } from "./parts.js";

const SHOWN = { moved: "Mentions that moved", speakers: "Speakers that changed", won: "Links won", lost: "Links lost" };

/** The effect in a few words. */
export function summary({ moved, speakers, corrected }) {
  const other = corrected ? "other " : "";
  const parts = [moved.total && counted(moved.total, `${other}mention`), speakers.total && counted(speakers.total, "speaker")];
  return parts.some(Boolean) ? `${parts.filter(Boolean).join(" and ")} changed.` : corrected ? "Nothing else changed." : "No mention moved.";
}

/** The lists of these `kinds` of change. Each entry leads to its place in the text. */
export function changeLists({ reader, data }, kinds) {
  const { content } = reader;
  const outcome = (kind, { old, new: now, antecedent }) =>
    antecedent
      ? [h("span", { class: `sign ${kind}` }, kind === "won" ? "+ now" : "− no longer"), h("span", { class: "name" }, quoted(content.words(place(antecedent), 40)))]
      : [h("s", { class: "name" }, old ?? "none"), h("span", { role: "img", "aria-label": "became" }, "→"), h("span", { class: "name" }, now ?? "none")];
  const row = (kind) => (change, n) => {
    const span = place(change.at, kind === "speakers" ? "quotation" : "mention");
    const onclick = () => {
      reader.select(reader.reading.at(span));
      reader.view.reveal(span);
    };
    return h("li", {}, h(
      "button", { class: "entry", tabindex: n ? -1 : 0, "data-name": `${kind} ${n}`, onclick },
      inContext(content, span, kind === "speakers" ? 0 : 20), h("span", { class: "line" }, outcome(kind, change)),
    ));
  };
  return kinds.map((kind) => {
    const { total, items } = data.changes[kind];
    const rest = total - items.length;
    return h(
      "div", { class: "part" }, h("h3", { class: "label" }, SHOWN[kind], h("span", { class: "total" }, total.toLocaleString("en"))),
      total > 0 && roving(h("ol", { class: "rows", "aria-label": SHOWN[kind] }, items.map(row(kind)))),
      rest > 0 && h("p", { class: "empty" }, `and ${rest.toLocaleString("en")} more`),
    );
  });
}

export function changesPanel(session) {
  const changes = session.data?.changes;
  if (!changes) {
    return h("div", { class: "claim" }, h("h2", {}, "No changes yet"), h("p", { class: "empty" }, "After a correction or an edit to the rules, all that follows from it is listed here."));
  }
  const head = h("div", { class: "claim" }, changes.causes.slice(-5).map((cause) => h("p", { class: "cause" }, cause)), h("p", { class: "empty" }, summary(changes)));
  return [head, changeLists(session, Object.keys(SHOWN).filter((kind) => changes[kind].total))];
}
