#include <doctest/doctest.h>
#include <fmt/format.h>

#include <span>

#include "base/calendar/moment_format.h"
#include "base/text/strings.h"
#include "drawing/layout/charts/time_axis.h"
#include "drawing/mermaid/mermaid.h"
#include "drawing/model/chart.h"
#include "tests/support/results.h"

namespace vc::drawing {
namespace {

template <typename Kind>
Kind chart_of(const std::string& text) {
  return std::get<Kind>(testing::must(parse_mermaid(text)).chart->content);
}

// Its statements as we write them, on one line.
std::string sequence_in_brief(const std::string& body) {
  const std::string written = to_mermaid(chart_of<Sequence>("sequenceDiagram\n" + body), "");
  CHECK(to_mermaid(chart_of<Sequence>(written), "") == written);
  std::vector<std::string_view> lines = split(trim(written), "\n");
  std::ranges::transform(lines, lines.begin(), trim);
  return join(std::span(lines).subspan(1), " | ");
}

TEST_CASE("a sequenceDiagram is read, and written so that it reads the same") {
  const std::string both = "participant A | participant B | ";
  const struct {
    std::string why, text, written;
  } rows[] = {
      {"participants come in the order met", "B->>A: hi",
       "participant B | participant A | B->>A: hi"},
      {"aliases, actors and types",
       "actor A as Ann<br>Lee\nparticipant B@{ type: 'queue', alias: \"A, B\" }",
       "actor A as Ann<br/>Lee | participant B@{ \"type\": \"queue\" } as A, B"},
      {"names with spaces and hyphens", "web-app ->> Mail Server : x",
       "participant web_app as web-app | participant Mail_Server as Mail Server | "
       "web_app->>Mail_Server: x"},
      {"semicolons part statements", "A->B:1;A-->B:2", both + "A->B: 1 | A-->B: 2"},
      {"other heads", "A-xB:\nA--)B:\nA<<-->>B:", both + "A-xB: | A--)B: | A<<-->>B:"},
      {"half arrows and dots",
       "A-|/B:\nA//--B:\nA()->>()B:", both + "A-|/B: | A//--B: | A()->>()B:"},
      {"activations", "A->>B: go\nactivate B\nB-->>-A: done\nactivate A",
       both + "A->>+B: go | B-->>-A: done | activate A"},
      {"entities, and a # that is no comment", "A->>B: a#59; PR #42 # why",
       both + "A->>B: a#59; PR #35;42"},
      {"markup is text", "A->>B: wrap: \"List<b>\"", both + "A->>B: \"List<b>\""},
      {"notes", "NOTE over A,B: x\nnote left of A: y",
       both + "Note over A,B: x | Note left of A: y"},
      {"blocks", "critical c\nA->>B:\noption\npar p\nand q\nend\nend",
       both + "critical c | A->>B: | option | par p | and q | end | end"},
      {"bands and boxes", "box Aqua Our side\nparticipant A\nend\nrect rgba(0,0,0,0.2)\nend",
       "box rgb(0, 255, 255) Our side | participant A | end | rect rgb(204, 204, 204) | end"},
      {"numbers", "autonumber 1.5 2\nA->>B:\nautonumber off\nA->>B:",
       both + "autonumber 1.5 2 | A->>B: | autonumber off | A->>B:"},
      {"short lives", "create actor B\nA->>B: new\ndestroy B\nB-xA: bye",
       "participant A | create actor B | A->>B: new | destroy B | B-xA: bye"},
      {"comments and descriptions", "%% a\n# b\naccDescr {\n c }\nA->>B: 5%% off",
       both + "A->>B: 5#37;% off"},
  };
  for (const auto& row : rows) {
    CAPTURE(row.why);
    CHECK(sequence_in_brief(row.text) == row.written);
  }
}

std::string schedule_in_brief(const std::string& body) {
  std::vector<std::string> parts;
  for (const GanttSection& section : chart_of<Gantt>("gantt\n" + body).sections) {
    for (const GanttTask& task : section.tasks) {
      const auto time = [](LocalTime when) {
        return replace_all(format_moment("M/D HH:mm", when), " 00:00", "");
      };
      parts.push_back(fmt::format("{} {}-{}", task.label, time(task.start), time(task.end)));
    }
  }
  return join(parts, ", ");
}

TEST_CASE("a Gantt chart's tasks are scheduled") {
  const struct {
    std::string why, text, schedule;
  } rows[] = {
      {"each follows the one before", "a: 2025-01-31, 1M\nb: 36h", "a 1/31-2/28, b 2/28-3/1 12:00"},
      {"after the latest, which may come later",
       "c: after x y, 1d\na: x, 2025-01-01, 1w\nb: y, 2025-01-01, 2d",
       "c 1/8-1/9, a 1/1-1/8, b 1/1-1/3"},
      {"until a task that follows from it", "a: x, 2025-01-01, until y\nb: crit, y, 2025-01-05, 1d",
       "a 1/1-1/5, b 1/5-1/6"},
      {"a weekend delays what follows", "excludes weekends\na: 2025-01-06, 5d\nb: 6d",
       "a 1/6-1/11, b 1/13-1/21"},
      {"an included day counts",
       "excludes sunday 2025-01-07\nincludes 2025-01-12\na: 2025-01-06, 7d", "a 1/6-1/14"},
      {"an end may be inclusive", "inclusiveEndDates\na: 2025-01-01, 2025-01-02", "a 1/1-1/3"},
      {"other formats", "dateFormat Do MMM YY h:mm A\na: 3rd Feb 25 1:05 PM, 2025/2/4",
       "a 2/3 13:05-2/4"},
      {"times of day", "dateFormat HH:mm\na: 09:30, 45m", "a 1/1 09:30-1/1 10:15"},
      {"a colon in a name", "Step 1: plan : x, 2025-01-01, 1d\nb: after x, 1d",
       "Step 1: plan 1/1-1/2, b 1/2-1/3"},
      {"no day is today", "a: 2025-01-01, 1d\nb: x, after x, 1d", "a 1/1-1/2, b 1/2-1/3"},
  };
  for (const auto& row : rows) {
    CAPTURE(row.why);
    CHECK(schedule_in_brief(row.text) == row.schedule);
  }
  CHECK(parse_mermaid(
            "gantt\nexcludes weekends monday tuesday wednesday thursday friday\na: 2025-01-01, 1d")
            .error()
            .code == Errc::limit_exceeded);
}

TEST_CASE("a time axis ticks at round times") {
  const auto ticks = [](const std::string& body) {
    const Gantt gantt = chart_of<Gantt>("gantt\n" + body);
    const GanttTask& task = gantt.sections.at(0).tasks.at(0);
    std::vector<std::string> labels;
    for (const Tick& tick : ticks_between(task.start, task.end, gantt.axis))
      labels.push_back(tick.label);
    return join(labels, " ");
  };
  CHECK(ticks("axisFormat %-d\na: 2025-01-24, 16d") == "25 27 29 31 1 3 5 7 9");
  CHECK(ticks("axisFormat %a%d\na: 2025-01-01, 6w") == "Sun05 Sun12 Sun19 Sun26 Sun02 Sun09");
  CHECK(ticks("axisFormat %b\ntickInterval 3month\na: 2025-02-01, 1y") == "Apr Jul Oct Jan");
  CHECK(ticks("axisFormat %W\ntickInterval 1week\nweekday monday\na: 2025-01-01, 2w") == "01 02");
  CHECK(ticks("axisFormat %Y\ntickInterval 1second\na: 1901-01-01, 45y") ==
        "1905 1910 1915 1920 1925 1930 1935 1940 1945");
}

TEST_CASE("a timeline's events belong to the period before them") {
  const Timeline timeline =
      chart_of<Timeline>("timeline TD\n2001 : a : at 9:30\n : b<br>c\nsection S: two\n2002");
  REQUIRE(timeline.sections.size() == 2);
  CHECK(timeline.runs_down);
  CHECK(timeline.sections[0].periods.at(0).events ==
        std::vector<std::string>{"a", "at 9:30", "b\nc"});
  CHECK(timeline.sections[1].label == "S: two");
  CHECK(timeline.sections[1].periods.at(0).label == "2002");
}

TEST_CASE("a mistake in a chart is named with its line and column") {
  const struct {
    std::string text, message;
  } rows[] = {
      {"sequenceDiagram\nA->>B hi", "line 2, column 9: Expected a colon"},
      {"sequenceDiagram\nA->>B: x; y", "line 2, column 12: Expected an arrow"},
      {"sequenceDiagram\n  loop x\nA->>B: y", "line 2, column 3: This loop is never closed"},
      {"sequenceDiagram\nend", "line 2, column 1: This end closes nothing"},
      {"sequenceDiagram\nloop\nelse\nend", "line 3, column 1: This else"},
      {"sequenceDiagram\nA->>-B: x", "line 2, column 1: \"A\" is not active"},
      {"sequenceDiagram\nA->>Loop: x", "line 2, column 5: \"loop\" is a keyword"},
      {"sequenceDiagram\nNote over A,B,C: x", "line 2, column 14: Expected a colon"},
      {"sequenceDiagram\ncreate participant C\nA->>B: x",
       "line 3, column 1: This message does not go"},
      {"sequenceDiagram\nbox\nA->>B: x\nend", "line 3, column 1: Expected a participant or end"},
      {"gantt\nno dates", "line 2, column 9: Expected a colon"},
      {"gantt\na : 3d", "line 2, column 5: The first task has no start"},
      {"gantt\na : soon, 3d", "line 2, column 5: \"soon\" is no date"},
      {"gantt\na : x, y, 2025-01-01, 3d", "line 2, column 5: After its tags"},
      {"timeline\n: event", "line 2, column 1: This event follows no period"},
      {"timeline\n9:30 : x", "line 2, column 2: This colon has no space"},
  };
  for (const auto& row : rows) {
    CAPTURE(row.text);
    const Result<SourceGraph> read = parse_mermaid(row.text);
    REQUIRE(!read);
    CAPTURE(read.error().message);
    CHECK(read.error().code == Errc::mermaid_invalid);
    CHECK(contains(read.error().message, row.message));
  }
}

}  // namespace
}  // namespace vc::drawing
