// The keys, their list, and the buttons that name a command.
import { h } from "../../reports/web/dom.js";
import { ask } from "./dialogs.js";
import { notify } from "./parts.js";

/** For each group: what a key does, and the command of each key that does it. */
const KEYS = {
  Read: [
    ["Next, previous mention (also → ←)", { j: "j", k: "k" }], ["Next, previous of the same entity", { n: "n", p: "p" }],
    ["Next, previous quotation", { "]": "]", "[": "[" }], ["Search the entities", { "/": "search" }],
    ["Go to a chapter", { h: "chapters" }], ["Open a document", { f: "documents" }], ["Back to the text; deselect", { Escape: "escape" }],
  ],
  Check: [
    ["Open the queue", { q: "queue" }], ["Skip ahead, back in the queue", { ".": "skip", ",": "back" }],
    ["Accept the link or the speaker", { a: "accept" }], ["Reject it", { r: "reject" }],
    ["Pick a rival", { 1: "rival1", 2: "rival2", 3: "rival3", 4: "rival4", 5: "rival5" }],
  ],
  Correct: [
    ["Move the mention", { m: "move" }], ["Add a mention, remove it", { i: "add", x: "remove" }],
    ["Merge, split the entity", { g: "merge", s: "split" }], ["Rename it", { e: "rename" }], ["Set its pronouns", { o: "pronouns" }],
    ["Set the speaker", { v: "speaker" }], ["Undo, redo (also Ctrl+Z, Ctrl+Y)", { u: "undo", U: "redo" }],
  ],
  Panels: [
    ["Details, changes, rules", { d: "details", c: "changes", y: "rules" }], ["Save the rules and run them", { "Ctrl+S": "save" }],
    ["Export", { t: "export" }], ["This list", { "?": "keys" }],
  ],
};
const COMMANDS = new Map(Object.values(KEYS).flat().flatMap(([, keys]) => Object.entries(keys)));
const REPEATING = /^([jknp[\]]|skip|back)$/;

export function keyList() {
  const named = (name) => h("kbd", {}, { Escape: "Esc", U: "Shift+U" }[name] ?? name);
  const group = ([title, rows]) =>
    h("div", {}, h("h3", { class: "label" }, title), h("dl", {}, rows.map(([what, keys]) => [h("dt", {}, what), h("dd", {}, Object.keys(keys).map(named))])));
  return ask("Keys", () => h("div", { class: "key-list" }, Object.entries(KEYS).map(group)), "wide");
}

function commandOf({ key, target, ctrlKey, metaKey, altKey, shiftKey }) {
  const typing = target.matches("textarea, input:not([type=checkbox])");
  if (metaKey || (ctrlKey && !altKey)) {
    const history = typing ? {} : { z: shiftKey ? "redo" : "undo", y: "redo" };
    return { s: "save", Enter: typing && "save", ...history }[key.length > 1 ? key : key.toLowerCase()];
  }
  if (typing) return key === "Escape" && "escape";
  // Some keyboards need Alt for a bracket. Caps Lock must not turn undo into redo.
  return !(altKey && /^\w$/.test(key)) && COMMANDS.get(key.length === 1 && !shiftKey ? key.toLowerCase() : key);
}

/** Runs `commands` by key, and by a click on anything with `data-command`. */
export function bind(commands) {
  const run = async (name) => {
    try {
      await commands[name]();
    } catch (error) {
      if (error.status === undefined) reportError(error);
      notify(error.status === 0 ? `Not saved. ${error.message}` : error.message, { trouble: true });
    }
  };
  document.addEventListener("keydown", (event) => {
    const name = !document.querySelector("dialog") && commandOf(event);
    if (!name) return;
    event.preventDefault();
    if (!event.repeat || REPEATING.test(name)) run(name);
  });
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-command]");
    if (button) run(button.dataset.command);
  });
}
