"""The tables of a class's marking."""

from sqlalchemy import ColumnClause, ForeignKey

from jackblack_db.store.schema.declaration import Model, child_of, key, optional, required


def _marking_id() -> ColumnClause[int]:
    return key("The marking.", ForeignKey("markings.id", ondelete="CASCADE"))


class MarkingRow(Model, table="markings", autoincrement=True):
    """A marking: every student of a class, put to the same tests."""

    id = key("The marking's number in this file, never reused.")
    uid = required(str, "A UUID, the same in every file.", unique=True)
    created_at = required(str, "When it was started, in UTC.")
    game = required(str, "The game's name: `jackblack`.")
    label = optional(str, "Your own name for the marking.", unique=True)
    note = optional(str, "Your own free text.")
    deck_id = optional(int, "The deck, if only one was played.", ForeignKey("decks.id"))
    deck_source = optional(str, "Where that deck came from.")
    seed = optional(int, "The seed of the fresh games; NULL if only one deck was played.")
    trials = required(int, "The number of tests for each student.")
    rules = required(dict, "The rule options.")
    points = required(dict, "What each part is worth.")
    settings = required(
        dict, "The other options that bear on the marks, such as `build` and `run`."
    )
    command = required(str, "The command that marks the class again. It is never run.")
    version = required(str, "The release of jackblack-db that started it.")


class MarkingTagRow(Model, table="marking_tags", clustered=True):
    """A tag on a marking."""

    marking_id = _marking_id()
    tag = required(str, "The tag's text.", primary_key=True)


class MarkingStudentRow(Model, table="marking_students", clustered=True):
    """A student's work and verdict. From `score` on, all is NULL until the work has been marked."""

    marking_id = _marking_id()
    student_no = key("The student, in the order of the report.")
    name = required(str, "The student, as the export names them.")
    student_id = optional(str, "Their number in the export, if it gives one.")
    file = required(str, "Where their work was.")
    source_hash = optional(str, "The SHA-256 of their work; NULL if none was found.")
    score = optional(float, "The marks earned.")
    max_score = optional(float, "The full marks.")
    extra_credit_score = optional(float, "The extra credit that comes on top.")
    matches = optional(bool, "1 if every test was passed.")
    trouble = optional(str, "What was wrong with the work as a whole, such as `build-failed`.")
    cause = optional(str, "What differs first.")
    hint = optional(str, "The known slips that would explain it.")
    reason = optional(str, "Why the first difference is a fault.")
    details = optional(dict, "The rest of the verdict, such as the `deck` of a game that it fails.")


class MarkingPartRow(Model, table="marking_parts", clustered=True):
    """A student's mark for one part."""

    __table_args__ = (child_of("marking_students", "marking_id", "student_no"),)

    marking_id = key("The marking.")
    student_no = key("The student.")
    part_no = key("The part, in the order of the report.")
    part = required(str, "The part's name, such as `symbols`.")
    score = required(float, "The marks earned.")
    max_score = required(float, "What the part is worth.")
    status = required(str, "`right`, `format`, `wrong`, `not-shown` or `untested`.")
    reason = optional(str, "Why marks were lost.")
    got = optional(str, "A line of the output that shows it.")


class MarkingStandingRow(Model, table="marking_standings", clustered=True):
    """A student's place in the class. Only a finished marking has rows."""

    __table_args__ = (child_of("marking_students", "marking_id", "student_no"),)

    marking_id = key("The marking.")
    student_no = key("The student.")
    rank = required(int, "One more than the number of students with a higher `score`.")
    is_leader = required(bool, "1 if nobody did better, and the score is above 0.")
