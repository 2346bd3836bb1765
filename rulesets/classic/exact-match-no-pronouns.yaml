version: 1
description: The same words, but never pronouns.
extends: exact-match
passes:
  - name: match
    anaphor:
      not:
        length: 1
        head_word: [i, me, mine, you, your, yours, she, her, hers, he, him, his, it, its, they,
                    them, their, theirs, this, those, these, that, we, our, us, ours]
examples:
  - "[Ada]1 said that [she]2 would come, and [she]3 did. Everyone likes [Ada]1."
