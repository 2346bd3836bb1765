// The selected mention or quotation: its reason, its confidence, its rivals, and what can be done.
import { counted, h, percent } from "../../reports/web/dom.js";
import { anchor, place } from "./foresight.js";
import { key, meter, quoted, redraw, who } from "./parts.js";

const DECIDERS = { model: "Chosen by the model", rule: "Linked by a rule", declaration: "Declared" };

const command = (name, label, shortcut, style = "") =>
  h("button", { class: `button ${style}`, "data-command": name, "aria-keyshortcuts": shortcut }, label, key(shortcut));
const part = (title, ...content) => h("div", { class: "part" }, h("h3", { class: "label" }, title), content);

export class Details {
  /** A promise of the server's account of the selection. */
  account = Promise.resolve(null);
  element = h("div", { class: "card" });
  #known = null;

  constructor(session) {
    this.session = session;
    session.on("select marks document", () => this.#update());
    this.#draw();
  }

  #update() {
    const item = this.session.selected;
    const about = item && !item.pending && `${this.session.data.run} ${item.kind} ${item.start} ${item.end}`;
    if (about !== this.about) {
      [this.about, this.#known] = [about, null];
      this.account = about ? this.session.account(item).catch(({ message }) => ({ rivals: [], message })) : Promise.resolve(null);
      this.account.then((account) => {
        if (about !== this.about) return;
        this.#known = account;
        this.#draw();
      });
    }
    this.#draw();
  }

  #draw() {
    const item = this.session.selected;
    if (!item) return redraw(this.element, this.#welcome());
    const entity = item.entity ?? item.speaker;
    const { reading, reader } = this.session;
    const linked = !item.entity || anchor(entity) !== item;
    const verdicts = item.entity
      ? [linked && [command("accept", "Accept", "a", "primary"), command("reject", "Reject", "r")], command("move", "Move…", "m")]
      : [entity && command("accept", "Accept", "a", "primary"), command("speaker", "Set speaker…", "v")];
    redraw(
      this.element,
      h(
        "div", { class: "claim" }, h("h2", {}, quoted(reader.content.words(item, 90))),
        item.entity?.lone
          ? h("p", { class: "verb" }, "is linked to nothing else")
          : h("p", { class: "refers" }, h("span", { class: "verb" }, item.entity ? (linked ? "refers to" : "names") : "is said by"), who(entity, "someone unknown")),
        item.addressee && h("p", { class: "refers" }, h("span", { class: "verb" }, "to"), who(item.addressee)),
        linked && entity && meter(item.checked ? 1 : item.confidence, this.session.data.floor, reading.doubts(item)),
        h("div", { class: "buttons" }, verdicts),
      ),
      this.#why(item), this.#rivals(item), item.entity && this.#more(item),
    );
  }

  #goTo(span, name) {
    const { reader } = this.session;
    const onclick = () => {
      const found = reader.reading.at(place(span));
      if (found) reader.select(found, { reveal: true, focus: true });
      else reader.view.reveal(place(span));
    };
    return h("button", { class: "link", "data-name": name, onclick }, quoted(reader.content.words(place(span), 40)));
  }

  #why(item) {
    const account = this.#known;
    if (!account) return part("Why", h("p", { class: "empty" }, item.pending ? "Your correction. Working out what follows from it…" : "…"));
    const { antecedent, rule, decided_by: decider, why, margin, members, message } = account;
    const { floor } = this.session.data;
    const none = item.entity ? "No pass gave it an antecedent." : "No pass found its speaker.";
    return part(
      "Why",
      why && h("p", { class: "why" }, why[0].toUpperCase() + why.slice(1)),
      members && h("p", {}, "Stands for ", members.map((span, n) => [n > 0 && " and ", this.#goTo(span, `member ${n}`)]), "."),
      rule ? h(
        "dl", {},
        antecedent && [h("dt", {}, item.entity ? "Antecedent" : "Cue"), h("dd", {}, this.#goTo(antecedent, "antecedent"))],
        h("dt", {}, "Decision"), h("dd", {}, DECIDERS[decider], margin != null && `, margin ${margin.toFixed(1)}`),
        h("dt", {}, decider === "declaration" ? "Section" : "Pass"), h("dd", {}, h("code", {}, rule)),
        item.entity && item.confidence < floor && [h("dt", {}, "Rewriting"), h("dd", {}, `Left as it is, under ${percent(floor)}`)],
      ) : !members && h("p", { class: "empty" }, message ?? none),
    );
  }

  #rivals(item) {
    const { reading, reader } = this.session;
    const row = ({ at, score, veto }, n) => {
      const entity = reading.at(place(at))?.entity;
      const words = reader.content.words(place(at), 40);
      const figure = score == null ? "" : item.entity ? score.toFixed(1).replace("-", "−") : percent(score);
      const about = [veto && `barred by ${veto}`, entity && entity.name !== words && item.entity && `as ${quoted(words)}`].filter(Boolean).join(", ");
      const label = `Pick ${entity?.name ?? words}${figure && `, score ${figure}`}${about && `, ${about}`}`;
      return h("li", {}, h(
        "button", { class: "rival", "data-command": `rival${n + 1}`, "aria-label": label, "aria-keyshortcuts": n + 1, title: about || null },
        key(n + 1), who(entity, words), h("span", { class: "about" }, about), h("span", { class: "count" }, figure),
      ));
    };
    const rivals = this.#known?.rivals ?? [];
    return rivals.length > 0 && part(["Rivals", h("span", { class: "total" }, item.entity ? "score" : "share")], h("ol", { class: "rows" }, rivals.map(row)));
  }

  #more(mention) {
    const { name, aliases, type, mentions, speeches, pronouns } = mention.entity;
    const quotation = this.session.reading.quotations.findLast(({ start, end }) => start <= mention.start && mention.end <= end);
    const facts = [type, pronouns ?? this.#known?.pronouns, counted(mentions.length, "mention"), speeches > 0 && counted(speeches, "quotation")];
    return h(
      "div", { class: "more" },
      part(
        "Entity", h("p", {}, h("b", {}, name), h("br"), h("span", { class: "empty" }, facts.filter(Boolean).join(" · "))),
        aliases.length > 0 && h("p", { class: "aliases" }, `Also ${aliases.join(", ")}`),
        h("div", { class: "buttons even" }, command("merge", "Merge…", "g"), mentions.length > 1 && command("split", "Split…", "s"), command("rename", "Rename…", "e"), command("pronouns", "Pronouns…", "o")),
      ),
      part(
        "Mention", quotation && h("p", { class: "refers" }, h("span", { class: "verb" }, "Said by"), who(quotation.speaker, "someone unknown")),
        h("div", { class: "buttons even" }, command("remove", "Remove", "x"), quotation && command("speaker", "Set speaker…", "v")),
      ),
    );
  }

  #welcome() {
    const sample = (style, tag, words) => h("span", { class: `mention ${style}`, "data-hue": tag && 0, "data-tag": tag }, words);
    const legend = [
      [sample("", "A", "Ada"), "The letters stand for the entity"], [sample("doubtful", "A?", "she"), "Less than 50% sure"],
      [sample("", "A✓", "her"), "One that you have checked"], [sample("lone", null, "a shop"), "Linked to nothing else"],
      [h("span", { class: "quotation" }, "“Yes.”"), "A quotation, with its speaker beside it"],
    ];
    return h(
      "div", { class: "more" },
      h(
        "div", { class: "claim" }, h("h2", {}, "Select a mention"),
        h("p", { class: "empty" }, "Click one, or press ", h("kbd", {}, "j"), ", to see why it was linked and to correct it."),
        h("div", { class: "buttons" }, command("queue", "Check the doubtful", "q", "primary"), command("add", "Add a mention…", "i")),
      ),
      part("Marks", h("dl", { class: "legend" }, legend.map(([mark, meaning]) => [h("dt", {}, mark), h("dd", {}, meaning)]))),
    );
  }
}
