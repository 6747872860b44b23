"""WhatsApp's chat export, from Android or an iPhone."""

import logging
import re
from collections.abc import Iterator, Sequence

from spacy_cmpos.corpus.formats.source import BadRow, InputFile
from spacy_cmpos.corpus.post import Post
from spacy_cmpos.errors import CmposError, located

_DAY_PART = r"[^\d\s\[\]:-]{1,12}(?:\s?m\.)?"  # "am", "p. m.", or a word of the phone's language.
_TIME = (
    rf"\d{{1,4}}[/.-] ?\d{{1,2}}[/.-] ?\d{{2,4}}\.?,?\s(?:{_DAY_PART}\s)?"
    rf"\d{{1,2}}[:.]\d\d(?:[:.]\d\d)?(?:\s?{_DAY_PART})?"
)
_STAMP = re.compile(rf"\u200e?(?:\[(?P<iphone>{_TIME})\]|(?P<android>{_TIME})\s[-–])\s")
# A line such as `Asha changed the subject to "Goa: day 2"` has a colon, but no sender.
_MESSAGE = re.compile(
    r'(?![^:]* (?:changed|created) )([^:"“\n]{1,80}):(?:[ \xa0]|$)(.*)', re.DOTALL
)
# What the app writes in a person's name. An iPhone starts all of it with a direction mark.
_NOT_TYPED = re.compile(
    r"\u200e.*|<[^<>\n]*>|null|This message was deleted|You deleted this message"
    r"|Missed (?:voice|video) call|Waiting for this message|",
    re.DOTALL,
)
_ADDED_BY_THE_APP = re.compile(
    r"\A\u200e?[^\n]+\.\w{2,5} \(file attached\)\n?|\A<Media omitted>\n"
    r"| ?\u200e?<This message was edited>\Z| ?\u200e(?:<attached: .*>|\w+ omitted)\Z"
)


def looks_like_whatsapp(sample: Sequence[str]) -> bool:
    first = next(filter(str.strip, sample), "")
    stamps = filter(None, map(_STAMP.match, sample))
    return bool(_STAMP.match(first)) and any(_MESSAGE.match(s.string[s.end() :]) for s in stamps)


def read_whatsapp(file: InputFile) -> Iterator[Post | BadRow]:
    """The time is kept as written, since a chat does not say whether 05/03 is in March or May."""
    file.text_field, file.field_types = "text", dict.fromkeys(["time", "sender", "text"], str)
    left_out = 0
    for line, time, lines in _entries(file):
        message = _MESSAGE.match("\n".join(lines).rstrip("\n"))
        text = _ADDED_BY_THE_APP.sub("", message[2]) if message else ""
        if not message or _NOT_TYPED.fullmatch(text):
            left_out += 1
            continue
        sender = message[1].strip("\u200e\u202a\u202c")
        fields = {"time": " ".join(time.split()), "sender": sender, "text": text}
        bad = file.undecodable(line, f"{time} - {message[0]}\n")
        yield bad or Post(text=text, line=line, fields=fields)
    if left_out:
        logging.getLogger("spacy_cmpos").info(f"left out {left_out:,} of the app's own lines")


def _entries(file: InputFile) -> Iterator[tuple[int, str, list[str]]]:
    """Each time stamp with its line number, and the lines up to the next one."""
    entry = None
    for number, line in enumerate(file.lines(), 1):
        line = line.rstrip("\r\n")
        if stamp := _STAMP.match(line):
            if entry:
                yield entry
            entry = number, stamp["iphone"] or stamp["android"], [line[stamp.end() :]]
        elif entry:
            entry[2].append(line)
        elif line.strip():
            raise CmposError(located(file.path, number, "expected a message's date and time"))
    if entry:
        yield entry
