// A document's text and marks. Every offset is in code points, as in Sieve's results.

const HUES = 10;
const DOUBTFUL = 0.5;

/** The index of the first item for which `reached` holds, as it does for all later ones. */
export function bisect(items, reached) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (reached(items[middle], middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Text order, with the outer of two nested marks first. */
export const inOrder = (a, b) => a.start - b.start || b.end - a.end;

/** A string that is cut by code points, although JavaScript counts UTF-16 units. */
export class Content {
  constructor(string, blocks) {
    this.string = string;
    this.blocks = blocks.map(([start, end, verse]) => ({ start, end, verse }));
    this.wide = Array.from(string.matchAll(/[\u{10000}-\u{10ffff}]/gu), (found, n) => found.index - n);
    this.length = string.length - this.wide.length;
  }

  unit(point) {
    return point + bisect(this.wide, (at) => at >= point);
  }

  point(unit) {
    return unit - bisect(this.wide, (at, n) => at + n >= unit);
  }

  slice(start, end) {
    return this.string.slice(this.unit(Math.max(start, 0)), this.unit(end));
  }

  /** A span's words on one line, shortened to a limit. */
  words({ start, end }, limit = 60) {
    const words = this.slice(start, Math.min(end, start + limit)).replace(/\s+/g, " ");
    return end - start > limit ? `${words.replace(/ \S*$/, "")}…` : words;
  }
}

/** Gives each entity letters and a colour, which it keeps from one run to the next. */
export class Looks {
  #given = new Map();
  #uses = new Map();
  #coloured = 0;

  dress(entities) {
    const seen = new Set();
    entities.forEach((entity, rank) => {
      if (entity.lone) return Object.assign(entity, { tag: "", hue: null });
      const key = entity.named && !seen.has(entity.name) ? entity.name : `${entity.at}`;
      seen.add(key);
      if (!this.#given.has(key)) this.#given.set(key, this.#look(entity, rank));
      Object.assign(entity, this.#given.get(key));
    });
  }

  #look({ name, head, named }, rank) {
    const capitals = named ? (name.match(/(?<![\p{L}\p{M}])\p{Lu}/gu) ?? []) : [];
    const ends = capitals.length > 2 ? [capitals[0], capitals.at(-1)] : capitals;
    const letters = ends.join("") || (head.toLowerCase().match(/\p{L}/u)?.[0] ?? "#");
    const use = (this.#uses.get(letters) ?? 0) + 1;
    this.#uses.set(letters, use);
    const hue = named || rank < HUES ? this.#coloured++ % HUES : null;
    return { tag: letters + (use > 1 ? use : ""), hue };
  }
}

/** One run's entities, mentions and quotations. */
export class Reading {
  constructor(data, looks = new Looks()) {
    const entities = data.entities.map((entity) => ({ ...entity }));
    const checked = new Set(data.checked);
    this.looks = looks;
    this.chapters = data.chapters.map(([start, title]) => ({ start, title }));
    this.mentions = data.mentions.map(([start, end, entity, confidence], number) => ({
      kind: "mention", start, end, confidence, entity: entities[entity],
      checked: checked.has(number), reason: data.reasons?.[number],
    }));
    this.quotations = data.quotations.map(([start, end, speaker, addressee, confidence, continues]) => ({
      kind: "quotation", start, end, confidence, continues,
      speaker: entities[speaker], addressee: entities[addressee],
    }));
    this.arrange();
  }

  /** Sorts and groups the mentions: to be called after any change to them. */
  arrange() {
    const entities = new Set(this.mentions.sort(inOrder).map((mention) => mention.entity));
    for (const entity of entities) Object.assign(entity, { mentions: [], speeches: 0 });
    for (const mention of this.mentions) mention.entity.mentions.push(mention);
    for (const { speaker, continues } of this.quotations) if (speaker && !continues) speaker.speeches++;
    for (const entity of entities) entity.lone = entity.mentions.length < 2 && !entity.named && !entity.speeches;
    this.entities = [...entities].sort((a, b) => b.mentions.length - a.mentions.length || b.named - a.named);
    this.looks.dress(this.entities);
  }

  /** The mention, or the quotation, with exactly this span. */
  at({ start, end, kind }) {
    const items = kind === "quotation" ? this.quotations : this.mentions;
    const found = items[bisect(items, (item) => inOrder(item, { start, end }) >= 0)];
    return found?.start === start && found.end === end ? found : null;
  }

  /** The marks that start in a span, outermost first. */
  within({ start, end }) {
    const from = (items, place) => bisect(items, (item) => item.start >= place);
    const part = (items) => items.slice(from(items, start), from(items, end));
    return [...part(this.quotations), ...part(this.mentions)].sort(inOrder);
  }

  /** Whether its link, or its speaker, is more likely wrong than right. */
  doubts(item) {
    return item.confidence != null && item.confidence < DOUBTFUL && !item.checked;
  }
}
