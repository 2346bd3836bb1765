// The reading view: a text, its entities, and what is selected. The report and `sieve review` share it.
import { EntityList } from "./entities.js";
import { Follower } from "./follower.js";
import { bisect, inOrder } from "./model.js";
import { TextView } from "./text.js";

/** Keys that move the selection: what they go through, and which way. */
export const STEPS = {
  j: ["mention", 1], k: ["mention", -1], n: ["entity", 1], p: ["entity", -1],
  "]": ["quotation", 1], "[": ["quotation", -1],
};
const ARROWS = { ArrowRight: STEPS.j, ArrowLeft: STEPS.k };

export class Reader {
  reading = null;
  selected = null;
  #listeners = new AbortController();

  /** `text`, `list` and `bar` are elements, the last two optional. The rest is for the text view. */
  constructor(content, { text, list, bar, onSelect, ...options }) {
    Object.assign(this, { content, onSelect });
    this.view = new TextView(text, content, options);
    this.list = list && new EntityList(list, (entity) => this.follow(entity));
    this.follower = bar && new Follower(bar, this);
    const listen = (type, listener) => text.addEventListener(type, listener, { signal: this.#listeners.signal });
    listen("click", ({ target }) => {
      if (getSelection().isCollapsed) this.select(this.view.itemAt(target), { focus: true });
    });
    listen("keydown", (event) => {
      const plain = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
      if (!plain || !ARROWS[event.key]) return;
      event.preventDefault();
      this.step(...ARROWS[event.key]);
    });
  }

  close() {
    this.#listeners.abort();
    this.view.close();
  }

  get followed() {
    return this.selected?.entity ?? this.selected?.speaker ?? null;
  }

  /** Shows another run's marks. What was selected stays so, if it is still there. */
  show(reading) {
    const focused = this.view.element.contains(document.activeElement);
    this.reading = reading;
    this.selected = this.selected && reading.at(this.selected);
    this.#draw();
    if (focused) this.focus();
  }

  select(item, { reveal = false, focus = false } = {}) {
    const focused = focus || this.view.element.contains(document.activeElement);
    this.selected = item;
    this.#draw();
    this.onSelect?.(item);
    if (item && reveal) this.view.reveal(item);
    if (focused) this.focus();
  }

  focus() {
    const element = this.selected ? this.view.elementOf(this.selected) : this.view.element;
    element.focus({ preventScroll: true });
  }

  /** Selects the entity's next mention. */
  follow(entity) {
    this.#move(entity.mentions, 1, { around: true });
  }

  /** Goes to the next or the previous `mention`, `quotation`, or mention of the followed `entity`. */
  step(what, way) {
    if (!this.reading) return;
    const items = { mention: this.reading.mentions, quotation: this.reading.quotations, entity: this.followed?.mentions };
    this.#move(items[what] ?? [], way, { around: what === "entity", focus: !this.follower?.element.contains(document.activeElement) });
  }

  /** From the selection, or from the top of the window if the reader has scrolled away from that. */
  #move(items, way, { around, focus = false }) {
    const here = this.selected && this.view.inView(this.selected);
    const from = here ? this.selected : { start: this.view.position(), end: Infinity };
    const place = way > 0 ? bisect(items, (item) => inOrder(item, from) > 0) : bisect(items, (item) => inOrder(item, from) >= 0) - 1;
    const next = around ? items.at(place % items.length) : items[place];
    if (next) this.select(next, { reveal: true, focus });
  }

  #draw() {
    this.view.show(this.reading, this.followed, this.selected);
    this.list?.show(this.reading?.entities ?? null, this.followed);
    this.follower?.show(this.followed, this.selected);
  }
}
