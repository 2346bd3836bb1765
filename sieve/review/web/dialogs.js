// Modal questions. Each gives a promise of the answer, which is undefined if it is dismissed.
import { fill, h } from "../../reports/web/dom.js";
import { key } from "./parts.js";

const SHOWN = 50;

/** `build` gets a function that answers, and returns the dialog's content. */
export function ask(title, build, style = "") {
  return new Promise((resolve) => {
    const answer = (value) => {
      dialog.close();
      dialog.remove();
      resolve(value);
    };
    const dialog = h(
      "dialog",
      { class: style, "aria-labelledby": "question", onclose: () => answer(), onmousedown: ({ target }) => target === dialog && answer() },
      h(
        "div", { class: "body" }, h("h2", { id: "question" }, title), build(answer),
        h("button", { class: "quiet close", "aria-label": "Close", onclick: () => answer() }, "×"),
      ),
    );
    document.body.append(dialog);
    dialog.showModal();
  });
}

/** One of the options that `search` gives for what is typed: `{ value, label, note }` each. */
export function pick(title, search, { placeholder = "Type to search", nothing = "Nothing matches.", first = 0 } = {}) {
  return ask(title, (answer) => {
    let [options, at] = [[], 0];
    const list = h("ul", { id: "options", class: "options", role: "listbox", "aria-label": title });
    const note = h("p", { class: "empty", role: "status" });
    const point = (place) => {
      at = Math.max(Math.min(place, options.length - 1), 0);
      [...list.children].forEach((item, n) => item.setAttribute("aria-selected", n === at));
      input.setAttribute("aria-activedescendant", options.length ? `option-${at}` : "");
      list.children[at]?.scrollIntoView({ block: "nearest" });
    };
    const draw = (place = 0) => {
      const found = search(input.value.trim());
      options = found.slice(0, place + SHOWN);
      const row = ({ value, label, note }, n) =>
        h("li", { id: `option-${n}`, role: "option", onclick: () => answer(value) }, label, note && h("span", { class: "count" }, note));
      fill(list, options.map(row));
      const rest = found.length - options.length;
      fill(note, rest ? `Type to search ${rest.toLocaleString("en")} more.` : !options.length && nothing);
      point(place);
    };
    const input = h("input", {
      type: "text", role: "combobox", placeholder, autocomplete: "off", spellcheck: "false",
      "aria-label": title, "aria-expanded": "true", "aria-controls": "options", oninput: () => draw(),
      onkeydown: (event) => {
        const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 8, PageUp: -8 }[event.key];
        if (step) point(at + step);
        else if (event.key === "Enter" && !event.isComposing && options[at]) answer(options[at].value);
        else return;
        event.preventDefault();
      },
    });
    queueMicrotask(() => draw(first));
    const hints = h("p", { class: "hints" }, key("↑"), key("↓"), " to move ", key("Enter"), " to choose ", key("Esc"), " to cancel");
    return [input, list, note, hints];
  });
}

/** A form, whose answer is `read()`. */
export function form(title, verb, fields, read) {
  return ask(title, (answer) => {
    const onsubmit = (event) => {
      event.preventDefault();
      answer(read());
    };
    const cancel = h("button", { type: "button", class: "button", onclick: () => answer() }, "Cancel");
    return h("form", { onsubmit }, fields, h("div", { class: "buttons end" }, cancel, h("button", { class: "button primary" }, verb)));
  });
}

export function prompt(title, verb, label, value) {
  const input = h("input", { type: "text", value, required: true, pattern: ".*\\S.*", maxlength: 200, spellcheck: "false" });
  queueMicrotask(() => input.select());
  return form(title, verb, h("label", { class: "field" }, label, input), () => input.value.trim());
}
