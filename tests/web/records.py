"""Records for bare_rules.py: c4 is the columns in order, and svg is only written."""

from teban.game.v1.game_pb2 import Action, Line, RecordInfo, Setup, Step, Violation
from teban.rules.v1 import rules_pb2 as pb


def write_record(self, request, context):
    columns = "".join(step.action.text for step in request.line.steps)
    content = columns if request.info.format == "c4" else "<svg/>"
    return pb.WriteRecordResponse(format=request.info.format, content=content.encode())


def read_records(self, request, context):
    columns = request.content.decode()
    if not columns.isdigit():
        return pb.ReadRecordsResponse(violation=Violation(reason="UNKNOWN_FORMAT"))
    actions = [Action(text=column, detail={"column": column}) for column in columns]
    steps = [Step(seat=at % 2, action=action) for at, action in enumerate(actions)]
    line = Line(setup=Setup(variant="standard"), steps=steps)
    record = pb.Record(line=line, info=RecordInfo(format="c4"), source=columns)
    return pb.ReadRecordsResponse(records=[record])


def add_records(game, rules):
    game.record_formats.extend(["c4", "svg"])
    rules.WriteRecord, rules.ReadRecords = write_record, read_records
