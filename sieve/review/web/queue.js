// The links and the speakers that are most worth checking, in the server's order.
import { counted, h, percent, roving } from "../../reports/web/dom.js";
import { place } from "./foresight.js";
import { $, inContext, redraw, who } from "./parts.js";

const SHOWN = 40;
const KINDS = { mention: "Links", quotation: "Speakers" };

export class Queue {
  #kind = "mention";
  #list = roving(h("ol", { class: "rows", "aria-label": "To check" }));
  #head = h("div", { class: "queue-head" });

  constructor(session) {
    this.session = session;
    $("worklist").append(h("div", { class: "label" }, "Most doubtful first"), this.#head, this.#list);
    session.on("marks select document", () => this.draw());
  }

  /** What is left, without all that has been corrected since the last run. */
  #entries(kind = this.#kind) {
    const { data, reading } = this.session;
    const all = (data?.queue[kind].items ?? []).map(([start, end, weight]) => ({ item: reading.at(place([start, end], kind)), weight }));
    return all.filter(({ item }) => item && !item.pending && !item.checked);
  }

  /** Selects the next or the previous entry; the first, if the selection is none of them. */
  step(way) {
    const items = this.#entries().map(({ item }) => item);
    const at = items.indexOf(this.session.selected);
    this.#select(at < 0 ? items[0] : items[at + way]);
  }

  /** Goes on from an item that has just had its verdict. */
  after({ start, end }) {
    const order = this.session.data.queue[this.#kind].items;
    const at = order.findIndex((each) => each[0] === start && each[1] === end);
    const later = new Set(order.slice(at + 1).map(([from, to]) => `${from} ${to}`));
    const left = this.#entries().map(({ item }) => item);
    this.#select(left.find((item) => later.has(`${item.start} ${item.end}`)) ?? left[0]);
  }

  #select(item) {
    if (item) this.session.reader.select(item, { reveal: true, focus: !document.activeElement.closest("#side, #worklist") });
  }

  draw() {
    const { data, selected, reader } = this.session;
    const left = (kind) => (data ? data.queue[kind].total - data.queue[kind].items.length + this.#entries(kind).length : 0);
    const total = left("mention") + left("quotation");
    $("tab-queue").lastChild.textContent = total > 999 ? `${Math.floor(total / 1000)}k` : total || "";
    if ($("queue").hidden) return;
    const choose = (kind) => {
      this.#kind = kind;
      this.step(0);
      this.draw();
    };
    const choice = ([kind, label]) => h(
      "button", { "aria-pressed": `${kind === this.#kind}`, "data-name": kind, onclick: () => choose(kind) },
      label, h("span", { class: "count" }, left(kind).toLocaleString("en")),
    );
    redraw(this.#head, h("div", { class: "switch", role: "group", "aria-label": "What to check" }, Object.entries(KINDS).map(choice)));
    const entries = this.#entries();
    const at = entries.findIndex(({ item }) => item === selected);
    const row = ({ item, weight }, n) => h("li", {}, h(
      "button",
      { class: "entry", tabindex: n === Math.max(at, 0) ? 0 : -1, "data-name": item.start, "aria-current": n === at && "true", onclick: () => this.#select(item) },
      inContext(reader.content, item, item.entity ? 20 : 0),
      h(
        "span", { class: "line" }, who(item.entity ?? item.speaker, "Unknown speaker"),
        h("span", { class: "count" }, percent(item.confidence), h("span", { class: "unseen" }, " sure")),
      ),
      weight > 1 && h("span", { class: "about" }, `${counted(weight, "mention")} hang on it`),
    ));
    const done = data ? "Nothing is left to check here." : "The queue is ready when the marks are.";
    redraw(this.#list, entries.slice(0, at + SHOWN).map(row), !entries.length && h("li", { class: "empty" }, done));
    const current = this.#list.querySelector("[aria-current]");
    if (current && this.#list.scrollHeight > this.#list.clientHeight) current.scrollIntoView({ block: "nearest" });
  }
}
