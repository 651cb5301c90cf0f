"""How words are pronounced: from CMUdict, or for a name that it lacks, from the spelling."""

import re
from functools import lru_cache

from voice_game.language.text import words

# The first that fits wins. A letter that none of them fits stands for itself.
_SPELLINGS = re.findall(
    r"(\S+)=(\S*)",
    r"""tch=C ch=C sh=S th=T ph=f ck=k qu=kw ng\b=N [bm]h=v dh= gh= wh=w ee=i ea=i ie\b=i ey\b=i
    oo=u ou=u ow=o oa=o oi=Q oy=Q ai=Y ay=e ei=e au=O aw=O [eiu]r(?![aeiouy])=R ar(?![aeiouy])=ar
    a(?=[^aeiou]e\b)=e i(?=[^aeiou]e\b)=Y o(?=[^aeiou]e\b)=o (?<=...[^aeiou])e\b= ah?\b=V e\b=e
    [iy]\b=i o\b=o y(?![aeiou])=I a=a e=E i=i o=o u=u c(?=[eiy])=s [cq]=k j=J x=ks""",
)
_PIECE = re.compile("|".join(f"({pattern})" for pattern, _ in _SPELLINGS) + "|[a-z]")
_MOST_WAYS = 4


class Lexicon:
    def __init__(self, table: str) -> None:
        """Each of its sorted lines has a word, and then that word's pronunciations."""
        self._table = table
        self._word = lru_cache(maxsize=16_384)(self._looked_up)
        self.sounds = lru_cache(maxsize=2048)(self._sounds)

    def _sounds(self, text: str) -> list[str]:
        """A few ways to say it, the usual one first."""
        ways = [""]
        for word in words(text):
            ways = [way + more for way in ways for more in self._word(word)][:_MOST_WAYS]
        return [way for way in ways if way]

    def _looked_up(self, word: str) -> list[str]:
        """It searches the text where it lies, since a dictionary would take 15 MB."""
        low, high = 0, len(self._table)
        while low < high:
            start = self._table.rfind("\n", 0, (low + high) // 2) + 1
            end = self._table.index("\n", start)
            listed, *ways = self._table[start:end].split()
            if listed == word:
                return ways
            low, high = (end + 1, high) if listed < word else (low, start)
        pieces = _PIECE.finditer(re.sub(r"([^aeiou])\1", r"\1", word))
        return ["".join(_SPELLINGS[p.lastindex - 1][1] if p.lastindex else p[0] for p in pieces)]
