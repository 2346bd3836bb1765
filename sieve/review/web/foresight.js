// What a correction does directly, shown while the server works out all that follows from it.

export const spanOf = ({ start, end }) => [start, end];
export const place = ([start, end], kind = "mention") => ({ start, end, kind });

/** The mention that stands for an entity in a correction. */
export function anchor({ at, mentions }) {
  return mentions.find(({ start, end }) => start === at[0] && end === at[1]) ?? mentions[0];
}

export function foresee(reading, correction, content) {
  const find = (span) => span && reading.at(place(span));
  const [mention, target] = [find(correction.mention), find(correction.to)?.entity];
  const fresh = (first) => {
    const name = content.words(first);
    return { name, head: name, aliases: [], named: false, at: spanOf(first) };
  };
  const give = (mentions, entity, checked) => {
    for (const each of mentions) Object.assign(each, { entity, pending: true }, checked && { checked, confidence: 1 });
  };
  switch (correction.action) {
    case "accept":
    case "move":
      if (mention) give([mention], target ?? fresh(mention), true);
      break;
    case "reject":
      if (mention) give([mention], fresh(mention), false);
      break;
    case "merge":
      if (!mention || !target) break;
      for (const quotation of reading.quotations) if (quotation.speaker === mention.entity) quotation.speaker = target;
      give(mention.entity.mentions, target, false);
      break;
    case "split": {
      const mentions = correction.mentions.map(find).filter(Boolean);
      if (mentions.length) give(mentions, fresh(mentions[0]), false);
      break;
    }
    case "rename":
      if (mention) Object.assign(mention.entity, { name: correction.name, named: true });
      break;
    case "pronouns":
      if (mention) mention.entity.pronouns = correction.pronouns;
      break;
    case "add": {
      const added = mention ?? place(correction.mention);
      if (!mention) reading.mentions.push(added);
      give([added], target ?? fresh(added), true);
      break;
    }
    case "remove":
      reading.mentions = reading.mentions.filter((each) => each !== mention);
      break;
    case "speaker": {
      const quotation = reading.at(place(correction.quotation, "quotation"));
      if (quotation && target) Object.assign(quotation, { speaker: target, confidence: 1, checked: true, pending: true });
      break;
    }
  }
  reading.arrange();
}
