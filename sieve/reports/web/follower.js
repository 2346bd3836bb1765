// The bar that follows one entity through the text: where it appears, and a step to either side.
import { badge, fill, h } from "./dom.js";

const BARS = 48;

export class Follower {
  #reader;

  constructor(element, reader) {
    this.#reader = reader;
    this.element = element;
    this.who = h("span", { class: "who" });
    this.place = h("span", { class: "place" });
    this.presence = h("span", { class: "presence", "aria-hidden": "true", onclick: (event) => this.#jump(event) });
    const button = (label, sign, onclick) => h("button", { class: "quiet", "aria-label": label, title: label, onclick }, sign);
    fill(
      element, this.who, this.presence, this.place,
      button("Previous mention of this entity", "‹", () => reader.step("entity", -1)),
      button("Next mention of this entity", "›", () => reader.step("entity", 1)),
      button("Stop following", "×", () => reader.select(null)),
    );
    element.hidden = true;
  }

  show(entity, selected) {
    this.element.hidden = !(entity?.mentions.length > 1);
    if (this.element.hidden) return;
    const bar = ({ start }) => Math.floor((BARS * start) / this.#reader.content.length);
    const counts = Array(BARS).fill(0);
    for (const mention of entity.mentions) counts[bar(mention)]++;
    const most = Math.max(...counts);
    const bars = counts.map((count, n) => {
      const element = h("i", { class: bar(selected) === n && "here" });
      element.style.setProperty("--share", Math.sqrt(count / most));
      return element;
    });
    const [at, total] = [entity.mentions.indexOf(selected) + 1, entity.mentions.length.toLocaleString("en")];
    this.element.dataset.hue = entity.hue ?? "";
    fill(this.who, badge(entity), h("span", { class: "name" }, entity.name));
    fill(this.presence, bars);
    fill(this.place, at ? `${at.toLocaleString("en")} of ${total}` : total);
  }

  #jump({ clientX }) {
    const { left, width } = this.presence.getBoundingClientRect();
    const place = ((clientX - left) / width) * this.#reader.content.length;
    const nearer = (a, b) => (Math.abs(b.start - place) < Math.abs(a.start - place) ? b : a);
    this.#reader.select(this.#reader.followed.mentions.reduce(nearer), { reveal: true });
  }
}
