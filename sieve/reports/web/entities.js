// The list of entities, with a search over their names.
import { badge, counted, fill, folded, h, roving } from "./dom.js";

const PAGE = 60;

/** The entities that have every word of the query in their names or type; own names first. */
export function matching(entities, query) {
  const words = folded(query).split(/\s+/).filter(Boolean);
  if (!words.length) return entities;
  const has = (...names) => words.every((word) => folded(names.join(" ")).includes(word));
  const found = entities.filter((entity) => has(entity.name, ...entity.aliases, entity.type));
  return [...new Set([...found.filter((entity) => has(entity.name)), ...found])];
}

export class EntityList {
  #entities;
  #current = null;
  #limit = PAGE;

  constructor(element, onChoose) {
    this.onChoose = onChoose;
    this.search = h("input", {
      type: "search", placeholder: "Search names", "aria-label": "Search entities", spellcheck: "false",
      oninput: () => {
        this.#limit = PAGE;
        this.#draw();
        this.list.scrollTop = 0;
      },
      onkeydown: (event) => {
        if (event.key !== "ArrowDown" && event.key !== "Enter") return;
        event.preventDefault();
        const first = this.list.querySelector("button");
        first?.focus();
        if (event.key === "Enter") first?.click();
      },
    });
    this.total = h("span", { class: "total", role: "status" });
    this.list = roving(h("ul", { class: "entity-list" }));
    fill(element, h("div", { class: "label" }, "Entities", this.total), this.search, this.list);
  }

  /** `entities` is null while there is no result. */
  show(entities, current) {
    if (entities === this.#entities && current === this.#current) return;
    [this.#entities, this.#current] = [entities, current];
    this.#draw();
  }

  #draw() {
    const query = this.search.value.trim();
    if (!this.#entities) return fill(this.list, h("li", { class: "empty" }, "They are listed when the passes end."));
    const found = query ? matching(this.#entities, query) : this.#entities.filter((entity) => !entity.lone);
    const focused = [...this.list.querySelectorAll("button")].indexOf(document.activeElement);
    const more = () => {
      this.#limit += PAGE;
      this.#draw();
    };
    const rest = found.length - this.#limit;
    fill(this.total, found.length.toLocaleString("en"));
    fill(
      this.list,
      found.slice(0, this.#limit).map((entity, n) => h("li", {}, this.#row(entity, n))),
      rest > 0 && h("li", {}, h("button", { class: "more", tabindex: -1, onclick: more }, `${rest.toLocaleString("en")} more`)),
      !found.length && h("li", { class: "empty" }, query ? `No entity is called “${query}”.` : "No entities."),
    );
    this.list.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
  }

  #row(entity, place) {
    const { name, aliases, type, mentions } = entity;
    const about = aliases.join(", ") || type;
    const attributes = {
      class: "entity", tabindex: place ? -1 : 0, title: [name, ...aliases].join(", "),
      "aria-current": entity === this.#current && "true",
      "aria-label": `${name}, ${counted(mentions.length, "mention")}${aliases.length ? `, also ${about}` : ""}`,
      onclick: () => this.onChoose(entity),
    };
    return h(
      "button", attributes, badge(entity), h("span", { class: "name" }, name),
      h("span", { class: "count" }, mentions.length.toLocaleString("en")),
      about && h("span", { class: "about" }, about),
    );
  }
}
