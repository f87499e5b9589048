"""Whether several students use this account, as in a computer lab. Nothing but their names can show it."""

import zlib

from core.editing.document import Document
from gui.common.settings import settings

_LAST_STUDENT, _IS_SHARED = "last_student", "shared_account"
_FINGERPRINTS = 1000  # so few that one doesn't give the name away


def note_student(document: Document) -> None:
    from core.lessons.identity import id_key, student_of

    student = student_of(document.lesson)
    if not student.is_known:
        return
    fingerprint = str(zlib.crc32(id_key(student.name or student.id).encode()) % _FINGERPRINTS)
    if str(settings().value(_LAST_STUDENT, fingerprint)) != fingerprint:
        settings().setValue(_IS_SHARED, True)
    settings().setValue(_LAST_STUDENT, fingerprint)


def is_shared() -> bool:
    return bool(settings().value(_IS_SHARED, False, bool))
