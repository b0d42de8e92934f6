"""What the service and its client send each other."""

from pydantic import BaseModel, ConfigDict, Field, JsonValue

from nlp_service.records import Answer, FactPhrases, Key, Mark, TeacherMark

MAX_REQUEST_BYTES = 32 * 1024 * 1024
MAX_ANSWERS = 1_000
MAX_TEACHER_MARKS = 20_000
MAX_FACTS = 100_000
EXAMPLE: JsonValue = {
    "key": {"question": "What is a pointer?", "references": [{"text": "A variable that holds an address."}]},
    "answers": [{"text": "It stores a memory address."}],
}


class MarkRequest(BaseModel):
    model_config = ConfigDict(json_schema_extra={"example": EXAMPLE})

    key: Key
    answers: list[Answer] = Field(max_length=MAX_ANSWERS, fail_fast=True)
    marked: list[TeacherMark] = Field(default=[], max_length=MAX_TEACHER_MARKS, fail_fast=True)
    thesaurus: str = Field(default="", max_length=64, description="The hash of a thesaurus snapshot.")
    facts: list[FactPhrases] | None = Field(
        default=None,
        max_length=MAX_FACTS,
        fail_fast=True,
        description="The snapshot itself. Send it after a 409; `Mark.thesaurus` then gives its hash.",
    )


class MarkReply(BaseModel):
    marks: list[Mark]


class ChoiceRequest(MarkRequest):
    count: int = Field(default=10, ge=0)


class ChoiceReply(BaseModel):
    positions: list[int]


class VersionReply(BaseModel):
    model: str
