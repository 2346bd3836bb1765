// A YAML editor: a plain text area over a coloured copy of its lines, which has their numbers.
import { h } from "../../reports/web/dom.js";

const TOKEN = /((?<=^|\s)#.*)|("(?:[^"\\]|\\.)*"|(?<![\p{L}\p{N}])'(?:[^']|'')*')|([\p{L}_][\p{L}\p{N}_-]*(?=:(?:\s|$)))/u;
const STYLES = [null, "comment", "string", "key"];

function coloured(line) {
  const parts = line.split(TOKEN).map((part, n) => (part && n % 4 ? h("span", { class: STYLES[n % 4] }, part) : part));
  return h("div", {}, parts);
}

export class Editor {
  #lines = [];
  #copy = h("div", { class: "copy", "aria-hidden": "true" });

  constructor(onInput) {
    this.area = h("textarea", {
      "aria-label": "Ruleset", "aria-describedby": "fault", spellcheck: "false", autocapitalize: "off", autocomplete: "off",
      oninput: () => {
        this.#draw();
        onInput();
      },
      onkeydown: (event) => this.#indent(event),
    });
    this.element = h("div", { class: "editor" }, h("div", { class: "layers" }, this.#copy, this.area));
  }

  get text() {
    return this.area.value;
  }

  set text(text) {
    if (text === this.area.value && this.#lines.length) return;
    const { selectionStart, selectionEnd } = this.area;
    this.area.value = text;
    this.area.setSelectionRange(selectionStart, selectionEnd);
    this.#draw();
  }

  /** Marks the line with this number as the faulty one, or none. */
  flag(number) {
    this.#copy.querySelector(".faulty")?.classList.remove("faulty");
    this.#line(number)?.classList.add("faulty");
  }

  goTo(number) {
    const start = this.#lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
    this.area.focus({ preventScroll: true });
    this.area.setSelectionRange(start, start + (this.#lines[number - 1]?.length ?? 0));
    this.#line(number)?.scrollIntoView({ block: "center" });
  }

  #line(number) {
    return number ? this.#copy.children[Math.min(number, this.#lines.length) - 1] : null;
  }

  /** Replaces only the lines between those that are unchanged at either end. */
  #draw() {
    const [old, lines] = [this.#lines, this.text.split("\n")];
    const most = Math.min(old.length, lines.length);
    let [head, tail] = [0, 0];
    while (head < most && old[head] === lines[head]) head++;
    while (head + tail < most && old.at(-1 - tail) === lines.at(-1 - tail)) tail++;
    const rows = [...this.#copy.children];
    for (const row of rows.slice(head, old.length - tail)) row.remove();
    for (const line of lines.slice(head, lines.length - tail)) this.#copy.insertBefore(coloured(line), rows[old.length - tail] ?? null);
    this.#lines = lines;
  }

  /** Enter keeps the indentation. Tab is left alone, so that the keyboard can leave the editor. */
  #indent(event) {
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey || event.isComposing) return;
    const [spaces] = this.text.slice(0, this.area.selectionStart).split("\n").at(-1).match(/^ */);
    // No other way of inserting text keeps the text area's own undo.
    if (spaces && document.execCommand("insertText", false, `\n${spaces}`)) event.preventDefault();
  }
}
