"""The federation's files, and the tables as spreadsheets."""

from typing import Literal

from fastapi import Response

from podium.formats.go.files import write_event
from podium.formats.write import as_csv, as_xlsx
from podium.tournaments.reports import sheets, standings
from podium.web import rendering
from podium.web.pages.tournaments.desk import Directing, of_one

router = of_one()

_TABLES = {
    "players": sheets.entry_list,
    "pairings": sheets.all_pairings,
    "standings": standings.standings,
    "cross-table": standings.cross_table,
}


@router.get("/files")
def files(desk: Directing) -> Response:
    """With what the EGD would miss, so that it can be put right before the file is sent."""
    event = desk.event
    remarks = write_event(event, "report.h9").remarks if event.rules.two_player and event.rounds else []
    return desk.page("files", tables=list(_TABLES), remarks=remarks)


@router.get("/files/report")
def report(desk: Directing, kind: Literal["egd", "xml"] = "egd", free_rounds: bool = False) -> Response:
    rules = desk.event.rules
    name = f"{rules.code or desk.event.name}.{'xml' if kind == 'xml' else 'h9'}"
    data = write_event(desk.event, name, forfeits=not free_rounds).data
    return rendering.download(name, data, "application/octet-stream")


@router.get("/files/table")
def spreadsheet(
    desk: Directing,
    show: Literal["players", "pairings", "standings", "cross-table"] = "standings",
    kind: Literal["xlsx", "csv"] = "xlsx",
) -> Response:
    table = _TABLES[show](desk.event)
    return rendering.download(
        f"{desk.event.name} {show}.{kind}", as_csv(table) if kind == "csv" else as_xlsx(table)
    )
