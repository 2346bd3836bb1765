"""Find quotations."""

from collections.abc import Container, Sequence


def quotation_numbers(
    words: Sequence[str], spaced: Sequence[object], paragraph_starts: Container[int]
) -> list[int]:
    """For each word, the number of the quotation that holds it, from 1; 0 outside any.

    `spaced` says whether white space comes before each word. A quotation ends with its
    paragraph at the latest, so that one stray mark can't turn the rest of a text inside out.
    """
    numbers: list[int] = []
    count, mark, last = 0, "", len(words) - 1
    for index, word in enumerate(words):
        if index in paragraph_starts:
            mark = ""
        closes = False
        if word == '"' or word == "'":
            before = words[index - 1] if index else ""
            free_left = not index or bool(spaced[index]) or before in ("(", "[")
            free_right = index == last or bool(spaced[index + 1])
            if word == "'":
                opens = not mark and free_left and not free_right and words[index + 1][:1].isupper()
                closes = mark == word and not free_left and (before[-1:] != "s" and free_right)
            elif free_left != free_right:
                opens, closes = free_left, free_right and mark == word
            else:
                opens, closes = not mark, mark == word
            if opens and mark in ("", word):
                count, mark = count + 1, word
        numbers.append(count if mark else 0)
        if closes:
            mark = ""
    return numbers
