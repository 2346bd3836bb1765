// The text with its marks. All of it is in the page, so the browser's search finds any word, but
// only the sheets near the window are laid out and marked.
import { fill, h } from "./dom.js";
import { bisect } from "./model.js";

const SHEET = 5000;

export class TextView {
  #sheets = [];
  #near = new Set();
  #observer;
  #reading = null;
  #lit = null;
  #selected = null;

  /** With `tabStops`, Tab goes to every mention. `scroller` is null if the page itself scrolls. */
  constructor(element, content, { scroller = null, tabStops = false } = {}) {
    Object.assign(this, { element, content, scroller, tabStops });
    for (const block of content.blocks) {
      if (!(block.end - this.#sheets.at(-1)?.start < SHEET)) {
        this.#sheets.push({ start: block.start, blocks: [], element: h("div", { class: "sheet" }) });
      }
      const sheet = this.#sheets.at(-1);
      block.element = h("p", { class: block.verse && "verse" }, content.slice(block.start, block.end));
      sheet.blocks.push(block);
      sheet.element.append(block.element);
    }
    const sheetOf = new Map(this.#sheets.map((sheet) => [sheet.element, sheet]));
    const watch = (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (isIntersecting) this.#draw(sheetOf.get(target));
        else this.#near.delete(sheetOf.get(target));
      }
    };
    this.#observer = new IntersectionObserver(watch, { root: scroller, rootMargin: "100% 0px" });
    for (const { element: sheet, blocks, start } of this.#sheets) {
      sheet.style.setProperty("--lines", Math.round((blocks.at(-1).end - start) / 62 + blocks.length));
      this.#observer.observe(sheet);
    }
    fill(element, [...sheetOf.keys()]);
    if (this.#sheets.length) this.#near.add(this.#sheets[0]);
  }

  close() {
    this.#observer.disconnect();
  }

  /** Marks the text, with an entity lit and a mention or a quotation selected. */
  show(reading, lit, selected) {
    [this.#reading, this.#lit, this.#selected] = [reading, lit, selected];
    for (const sheet of this.#near) this.#draw(sheet);
  }

  /** Marks every sheet, as printing needs. */
  drawAll() {
    for (const sheet of this.#sheets) this.#draw(sheet);
  }

  /** The mention or quotation that an element of the text belongs to. */
  itemAt(node) {
    const mark = node.closest?.(".mention, .quotation, .speaker");
    if (!mark) return null;
    const { start, end } = mark.dataset;
    return this.#reading.at({ start: +start, end: +end, kind: mark.matches(".mention") ? "mention" : "quotation" });
  }

  /** A mark's element, or failing that its paragraph's. */
  elementOf({ start, end, kind = "mention" }) {
    const sheet = this.#sheets[Math.max(bisect(this.#sheets, (each) => each.start > start) - 1, 0)];
    if (!sheet) return this.element;
    this.#draw(sheet);
    const block = sheet.blocks.findLast((each) => each.start <= start) ?? sheet.blocks[0];
    return block.element.querySelector(`.${kind}[data-start="${start}"][data-end="${end}"]`) ?? block.element;
  }

  /** Scrolls a span into view, unless it is well within it. */
  reveal(span, block = "center") {
    const element = this.elementOf(span);
    const [box, frame] = [element.getBoundingClientRect(), this.#frame()];
    const margin = frame.height / 8;
    const seen = box.top > frame.top + margin && box.bottom < frame.bottom - margin;
    if (!seen || block !== "center") element.scrollIntoView({ block });
  }

  /** Where the first paragraph in view starts. */
  position() {
    const { top } = this.#frame();
    const below = ({ element }) => element.getBoundingClientRect().bottom > top + 40;
    const blocks = this.#sheets[bisect(this.#sheets, below)]?.blocks ?? [];
    return blocks.find(below)?.start ?? blocks[0]?.start ?? 0;
  }

  inView(span) {
    const [box, frame] = [this.elementOf(span).getBoundingClientRect(), this.#frame()];
    return box.bottom > frame.top && box.top < frame.bottom;
  }

  /** The span that the user has selected within one paragraph, if there is one. */
  selection() {
    const chosen = getSelection();
    if (chosen.isCollapsed || !this.element.contains(chosen.anchorNode)) return null;
    const range = chosen.getRangeAt(0);
    const block = this.content.blocks.find(({ element }) => element.contains(range.commonAncestorContainer));
    if (!block) return null;
    const before = new Range();
    before.setStart(block.element, 0);
    before.setEnd(range.startContainer, range.startOffset);
    const words = range.toString();
    const start = block.start + [...before.toString()].length + words.search(/\S/);
    return words.trim() ? { start, end: start + [...words.trim()].length } : null;
  }

  #frame() {
    return this.scroller?.getBoundingClientRect() ?? { top: 0, bottom: innerHeight, height: innerHeight };
  }

  #draw(sheet) {
    this.#near.add(sheet);
    const reading = this.#reading;
    if (!reading) return;
    for (const block of sheet.blocks) {
      const items = reading.within(block);
      const key = items.map(({ kind, start, end }) => `${kind}${start}-${end}`).join();
      if (key !== (block.key ?? "")) this.#mark(block, items);
      block.key = key;
      items.forEach((item, n) => this.#dress(block.marks[n], item));
      const chapter = reading.chapters[bisect(reading.chapters, ({ start }) => start >= block.start)];
      const heading = chapter?.start < block.end && block.end - block.start < 120;
      set(block.element, { role: heading && "heading", "aria-level": heading && 2 });
    }
  }

  /** A mark that crosses the end of another, or of its paragraph, is cut short. */
  #mark(block, items) {
    const open = [{ element: fill(block.element), end: block.end }];
    let done = block.start;
    const write = (end) => {
      if (end > done) open.at(-1).element.append(this.content.slice(done, end));
      done = Math.max(done, end);
    };
    const closeUntil = (place) => {
      for (; open.length > 1 && open.at(-1).end <= place; open.pop()) write(open.at(-1).end);
      write(place);
    };
    block.marks = items.map(({ kind, start, end, continues }) => {
      closeUntil(start);
      const place = { "data-start": start, "data-end": end };
      const element = h("span", { class: kind, ...place });
      const labelled = kind === "quotation" && open.length === 1 && (!continues || start === items[0].start);
      const label = labelled && h("span", { class: "speaker", ...place });
      open.at(-1).element.append(...(label ? [label] : []), element);
      open.push({ element, end: Math.min(end, open.at(-1).end) });
      return { element, label };
    });
    closeUntil(block.end);
  }

  #dress({ element, label }, item) {
    const entity = item.entity ?? item.speaker;
    const selected = item === this.#selected;
    const doubtful = this.#reading.doubts(item);
    const name = entity?.name ?? "an unknown speaker";
    const told = item.entity ? `${this.content.words(item)}: ${name}` : `Quotation by ${name}`;
    const stop = selected || (this.tabStops && item.entity);
    const tag = `${entity?.tag ?? ""}${item.checked ? "✓" : doubtful ? "?" : ""}`;
    set(element, {
      "data-hue": entity?.hue, "data-tag": item.entity && !entity.lone && tag, tabindex: stop && 0,
      role: selected && "button", "aria-label": selected && `${told}${doubtful ? ", doubtful" : ""}`,
    });
    const lit = Boolean(entity) && entity === this.#lit;
    const states = { selected, lit, doubtful, lone: entity?.lone, named: entity?.named, pending: item.pending };
    for (const [state, holds] of Object.entries(states)) element.classList.toggle(state, Boolean(holds));
    if (label) set(label, { "data-hue": entity?.hue, "data-name": `${entity?.name ?? "Speaker"}${doubtful || !entity ? "?" : ""}` });
  }
}

/** Sets attributes where they differ, and removes those that are false or null. */
function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) element.removeAttribute(name);
    else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, value);
  }
}
