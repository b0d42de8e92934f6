"""What a command leaves of an item analysis: a folder of files, and a few lines for the terminal."""

from pathlib import Path

from plugin_bridge.analysis import wording
from plugin_bridge.analysis.calibration import Scores
from plugin_bridge.analysis.exports import catquiz_csv, items_csv, persons_csv, summary_json
from plugin_bridge.analysis.records import Analysis
from plugin_bridge.analysis.report import render_report
from plugin_bridge.files.cells import listed
from plugin_bridge.quiz import Quiz


def analysis_files(
    folder: Path, quiz: Quiz, analysis: Analysis, scores: Scores, language: str
) -> dict[Path, bytes]:
    return {
        folder / "items.csv": items_csv(analysis),
        folder / "persons.csv": persons_csv(quiz, scores),
        folder / "summary.json": summary_json(analysis),
        folder / "catquiz.csv": catquiz_csv(analysis),
        folder / "report.html": render_report(analysis, language).encode(errors="replace"),
    }


def summary_text(analysis: Analysis) -> str:
    lines = [
        f"Students: {analysis.persons:,}. Questions: {len(analysis.items):,}. "
        f"{wording.MODEL_NAMES[analysis.model]}.",
        *map(wording.describe, analysis.findings),
    ]
    if analysis.reliability is not None:
        lines.append(f"Reliability {analysis.reliability:.2f}, {wording.reliability_note(analysis)}.")
    for problem, cases in wording.problems(analysis):
        lines.append(f"{problem.title}: {listed(analysis.items[position].name for position, _ in cases)}.")
    if not any(item.findings for item in analysis.items):
        lines.append("No question stands out as faulty.")
    return "\n".join(lines)
