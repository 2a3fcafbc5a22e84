/* The headline ratios as bars. The chart brings its own ground, so it suits a page of any colour.
 */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "report.h"

enum {
    WIDTH = 820,
    MARGIN = 32,
    TOP = 116,
    FOOT = 50,
    AXIS_LEFT = 256,
    AXIS_RIGHT = WIDTH - 76,
    BAR = 13,
    BAR_PITCH = 16,
    GROUP_GAP = 16,
    DRAWN_ISAS = 2,
    MAX_GROUPS = 16,
    GROUP_PITCH = DRAWN_ISAS * BAR_PITCH + GROUP_GAP
};

struct chart {
    FILE *out;
    struct line lines[MAX_GROUPS];
    const struct headline *headlines[MAX_GROUPS];
    int count, isas;
    double greatest;
};

static void gather(struct chart *chart, const json_t *report) {
    for (const struct headline *headline = headlines; headline->table; headline++) {
        struct line line = report_line(report, headline);
        if (headline->caption && line.claims[0] && chart->count < MAX_GROUPS) {
            chart->headlines[chart->count] = headline;
            chart->lines[chart->count++] = line;
        }
    }
    for (int i = 0; i < chart->count * chart->isas; i++) {
        const json_t *claim = chart->lines[i / chart->isas].claims[i % chart->isas];
        chart->greatest = fmax(chart->greatest, median_at(claim, "value"));
    }
}

static void write_escaped(FILE *out, const char *text) {
    for (; *text; text++) {
        fprintf(out, strchr("<>&", *text) ? "&#%d;" : "%c", *text);
    }
}

static double place_of(const struct chart *chart, double ratio) {
    return AXIS_LEFT + (AXIS_RIGHT - AXIS_LEFT) * ratio / chart->greatest;
}

static void draw_ground(FILE *out, int height) {
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" role=\"img\" font-size=\"12\" fill=\"#9fb0cc\"\n"
            " font-family=\"Inter, -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif\">\n",
            WIDTH, height, WIDTH, height);
    fputs("<title>How many times as fast as its peers Pellucid is</title>\n"
          "<defs>\n"
          "<linearGradient id=\"ground\" x2=\"1\" y2=\"1\"><stop stop-color=\"#111a30\"/>"
          "<stop offset=\"1\" stop-color=\"#1b2547\"/></linearGradient>\n"
          "<linearGradient id=\"isa0\"><stop stop-color=\"#2f9be0\"/>"
          "<stop offset=\"1\" stop-color=\"#7cf0e6\"/></linearGradient>\n"
          "<linearGradient id=\"isa1\"><stop stop-color=\"#5f5bd6\"/>"
          "<stop offset=\"1\" stop-color=\"#b49cff\"/></linearGradient>\n"
          "</defs>\n",
          out);
    fprintf(out,
            "<rect x=\"0.5\" y=\"0.5\" width=\"%d\" height=\"%d\" rx=\"18\" fill=\"url(#ground)\" "
            "stroke=\"#39466e\"/>\n",
            WIDTH - 1, height - 1);
}

static void draw_heading(const struct chart *chart, const json_t *report, int height) {
    const int key_width = 88;
    const json_t *machine = json_object_get(report, "machine");
    FILE *out = chart->out;
    fprintf(
        out,
        "<text x=\"%d\" y=\"48\" font-size=\"21\" font-weight=\"600\" fill=\"#fff\">"
        "Times as fast as the peer</text>\n"
        "<text x=\"%d\" y=\"70\" font-size=\"13\">The same picture, on one core, with each peer "
        "tuned for it</text>\n",
        MARGIN, MARGIN);
    for (int isa = 0; isa < chart->isas; isa++) {
        int x = WIDTH - MARGIN - (chart->isas - isa) * key_width + 30;
        fprintf(out,
                "<rect x=\"%d\" y=\"36\" width=\"12\" height=\"12\" rx=\"4\" fill=\"url(#isa%d)\"/>"
                "<text x=\"%d\" y=\"46.5\" font-size=\"13\" fill=\"#e6edf9\">",
                x, isa, x + 18);
        write_escaped(out, report_isa(report, isa));
        fputs("</text>\n", out);
    }
    fprintf(out, "<text x=\"%d\" y=\"%d\" font-size=\"11\">Medians of alternating runs on ", MARGIN,
            height - 24);
    write_escaped(out, text_at(machine, "processor"));
    fputs(", built by ", out);
    write_escaped(out, text_at(machine, "compiler"));
    fputs("</text>\n", out);
}

static void draw_rule(const struct chart *chart, int ratio, int bottom, const char *paint) {
    double x = round(place_of(chart, ratio)) + 0.5;
    fprintf(chart->out, "<path d=\"M%.1f %dV%d\" stroke=\"#fff\" %s/>\n", x, TOP - 8, bottom,
            paint);
    fprintf(chart->out, "<text x=\"%.1f\" y=\"%d\" font-size=\"11\" text-anchor=\"middle\">", x,
            TOP - 14);
    if (ratio == 1) {
        fputs("peer</text>\n", chart->out);
    } else {
        fprintf(chart->out, "%d×</text>\n", ratio);
    }
}

static void draw_group(const struct chart *chart, int index) {
    int top = TOP + index * GROUP_PITCH;
    fprintf(
        chart->out,
        "<text x=\"%d\" y=\"%d\" font-size=\"14\" font-weight=\"500\" fill=\"#f2f6fd\">%s</text>"
        "<text x=\"%d\" y=\"%d\">%s</text>\n",
        MARGIN, top + 12, chart->headlines[index]->caption, MARGIN, top + 28,
        chart->headlines[index]->remark);
    for (int isa = 0; isa < chart->isas; isa++) {
        double ratio = median_at(chart->lines[index].claims[isa], "value");
        int y = top + (2 * isa + DRAWN_ISAS - chart->isas) * BAR_PITCH / 2;
        if (ratio > 0) {
            fprintf(chart->out,
                    "<rect x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"%d\" rx=\"4\" "
                    "fill=\"url(#isa%d)\"/><text x=\"%.1f\" y=\"%d\" font-weight=\"600\" "
                    "fill=\"%s\">%.1f×</text>\n",
                    AXIS_LEFT, y, place_of(chart, ratio) - AXIS_LEFT, BAR, isa,
                    place_of(chart, ratio) + 7, y + 11, isa == 0 ? "#c9fbf7" : "#d6cbff", ratio);
        }
    }
}

bool chart_save(const json_t *report, const char *path) {
    struct chart chart = {.isas = report_isa_count(report) > 1 ? DRAWN_ISAS : 1, .greatest = 2};
    gather(&chart, report);
    chart.out = fopen(path, "w");
    if (!chart.out) {
        perror(path);
        return false;
    }
    int bottom = TOP + chart.count * GROUP_PITCH - GROUP_GAP / 2;
    draw_ground(chart.out, bottom + FOOT);
    draw_heading(&chart, report, bottom + FOOT);
    int step = chart.greatest > 12 ? 5 : 2;
    for (int ratio = step; ratio <= chart.greatest; ratio += step) {
        draw_rule(&chart, ratio, bottom, "stroke-opacity=\"0.08\"");
    }
    for (int i = 0; i < chart.count; i++) {
        draw_group(&chart, i);
    }
    draw_rule(&chart, 1, bottom, "stroke-opacity=\"0.6\" stroke-dasharray=\"3 3\"");
    fputs("</svg>\n", chart.out);
    if (fclose(chart.out) != 0) {
        perror(path);
        return false;
    }
    return true;
}
