// The page around the panels: the tabs, the header's state, and the settings of the view.
import { fill, h, percent } from "../../reports/web/dom.js";
import { kept } from "./api.js";
import { ask } from "./dialogs.js";
import { $ } from "./parts.js";

const SETTINGS = {
  theme: ["Colours", { system: "As the system", light: "Light", dark: "Dark" }],
  marks: ["Marks", { all: "All", named: "Named entities", followed: "Followed only" }],
  size: ["Text size", { medium: "Medium", large: "Large", larger: "Larger" }],
};

/** Returns the function that opens a panel. Where room is short, the lists move in beside them. */
export function tabs(onOpen) {
  const all = [...$("tabs").children];
  const nameOf = (tab) => tab.getAttribute("aria-controls");
  const open = (name) => {
    document.body.dataset.panel = name;
    document.body.classList.remove("folded");
    for (const tab of all) {
      const chosen = nameOf(tab) === name;
      tab.setAttribute("aria-selected", chosen);
      tab.tabIndex = chosen ? 0 : -1;
      if (nameOf(tab) !== "entities") $(nameOf(tab)).hidden = !chosen;
    }
    onOpen(name);
  };
  for (const tab of all) {
    tab.addEventListener("click", () => (document.body.dataset.panel === nameOf(tab) ? document.body.classList.toggle("folded") : open(nameOf(tab))));
  }
  $("tabs").addEventListener("keydown", ({ key, target }) => {
    const shown = all.filter((tab) => tab.offsetParent);
    const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
    const next = step && shown.at((shown.indexOf(target) + step) % shown.length);
    if (!next) return;
    open(nameOf(next));
    next.focus();
  });
  const narrow = matchMedia("(max-width: 68rem)");
  const house = () => {
    if (narrow.matches) {
      $("details").before($("entities"));
      $("queue").append($("worklist"));
    } else {
      document.querySelector("main").before($("entities"), $("worklist"));
      if (document.body.dataset.panel === "entities") open("details");
    }
  };
  narrow.addEventListener("change", house);
  house();
  return open;
}

function trouble(message, action) {
  $("trouble").hidden = !message;
  if ($("trouble").firstChild?.textContent !== message) fill($("trouble"), message && [h("span", {}, message), action]);
}

export function showStatus({ status, settled, data }) {
  const { name, path, saved, fault, failure, work, undo, redo } = status;
  const share = work?.share ?? null;
  const doing = work ? `${work.stage}${share ? ` ${percent(share)}` : "…"}` : "Updating…";
  const idle = settled || fault || failure;
  const text = !idle ? doing : fault ? `${name} has an error` : saved ? `Saved in ${name}` : `Corrections will go to ${name}`;
  if ($("state").textContent !== text) fill($("state"), text).title = path;
  document.body.dataset.state = idle ? "settled" : "working";
  $("text").setAttribute("aria-busy", !data && !idle);
  $("progress").hidden = Boolean(idle);
  $("progress").setAttribute("aria-label", work?.stage ?? "Updating");
  $("progress").value = share ?? 0;
  for (const [id, verb, what] of [["undo", "Undo", undo], ["redo", "Redo", redo]]) {
    $(id).setAttribute("aria-disabled", !what);
    $(id).title = what ? `${verb}: ${what}` : verb;
  }
  const where = fault?.line ? `${name}, line ${fault.line}: ` : "";
  const mend = h("button", { class: "link", "data-command": "rules" }, "Open the rules");
  trouble(fault ? `${where}${fault.message}. Until it is mended, the marks stay as they were.` : failure, mend);
}

export function showLoss({ status, message }) {
  const gone = "The server has stopped. Every saved correction is in your ruleset: start sieve review again, and open the address that it prints.";
  $("progress").hidden = true;
  fill($("state"), "Not connected");
  trouble(status === 0 || status === 403 ? gone : message);
}

export function applySettings() {
  for (const [name, [, choices]] of Object.entries(SETTINGS)) {
    document.documentElement.dataset[name] = kept.get(name) ?? Object.keys(choices)[0];
  }
}

export function viewSettings() {
  const choice = (name) => ([value, label]) => {
    const onchange = () => kept.set(name, (document.documentElement.dataset[name] = value));
    return h("label", {}, h("input", { type: "radio", name, checked: document.documentElement.dataset[name] === value, onchange }), label);
  };
  const group = ([name, [title, choices]]) =>
    h("fieldset", {}, h("legend", { class: "label" }, title), h("div", { class: "switch" }, Object.entries(choices).map(choice(name))));
  return ask("View", () => Object.entries(SETTINGS).map(group));
}
