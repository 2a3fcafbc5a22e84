// A pane of glass by OpenCV. Each pixel is drawn in the cheapest way that is right for it: the flat
// middle is stretched, the band is remapped, and only where colours part are red and blue remapped
// on their own. All read the small picture, and all that depends on the shape is made once.
#include <array>
#include <cstring>

#include "opencv_pyramid.hpp"
#include "pane_parts.h"

namespace {

// remap takes no side of 32767 or more, so a list of places is folded into rows.
constexpr int list_width = 1024;

// Places in the small picture, and what was last seen at them.
struct samples {
    std::vector<cv::Point2f> places;
    cv::Mat whole_places, fractions, seen;
};

// Pixels that lie side by side on the screen, and follow each other in the band's samples.
struct span {
    cv::Point start;
    int first, count;
};

// A pixel that is lit or only partly covered, with shares of 256.
struct rim_pixel {
    cv::Point place;
    int sample, shade, light, coverage;
};

} // namespace

struct opencv_pane {
    cv::Rect reads, flat;
    cv::Matx<float, 4, 5> tint;
    opencv_pyramid pyramid;
    cv::Mat tinted, channel, stretched;
    samples band;
    std::array<samples, 2> fringes; // blue and red
    std::vector<int> fringed;       // the band's samples that those belong to
    std::vector<span> spans;
    std::vector<rim_pixel> rim;
};

namespace {

cv::Rect rect_of(pel_box box) {
    return {cv::Point(box.x0, box.y0), cv::Point(box.x1, box.y1)};
}

void fix_places(samples &list) {
    list.places.resize((list.places.size() / list_width + 1) * list_width, {1, 1});
    const cv::Mat places(list.places);
    cv::convertMaps(places.reshape(2, places.rows / list_width), {}, list.whole_places,
                    list.fractions, CV_16SC2);
}

void look(samples &list, const cv::Mat &small) {
    cv::remap(small, list.seen, list.whole_places, list.fractions, cv::INTER_LINEAR,
              cv::BORDER_REPLICATE);
}

void add_to_band(opencv_pane &pane, cv::Point at, const model_optics &optics) {
    const auto factor = static_cast<float>(opencv_pyramid_factor(pane.pyramid));
    std::array<cv::Point2f, 3> places;
    for (int c = 0; c < 3; c++) {
        const cv::Point2f place(optics.places[c].x, optics.places[c].y);
        places.at(c) = (place - cv::Point2f(pane.reads.tl())) / factor - cv::Point2f(0.5F, 0.5F);
    }
    const int sample = static_cast<int>(pane.band.places.size());
    pane.band.places.push_back(places[1]);
    if (cv::norm(places[0] - places[1]) * factor >= PANE_UNSEEN_SHIFT) {
        pane.fringed.push_back(sample);
        pane.fringes[0].places.push_back(places[0]);
        pane.fringes[1].places.push_back(places[2]);
    }
    const rim_pixel pixel = {at, sample, cvRound(256 * optics.shade), cvRound(optics.light),
                             cvRound(256 * optics.coverage)};
    if (pixel.shade != 256 || pixel.light != 0 || pixel.coverage != 256) {
        pane.rim.push_back(pixel);
    } else if (!pane.spans.empty() &&
               pane.spans.back().start + cv::Point(pane.spans.back().count, 0) == at) {
        pane.spans.back().count++;
    } else {
        pane.spans.push_back({at, sample, 1});
    }
}

void draw_flat(opencv_pane &pane, const cv::Mat &target) {
    const int factor = opencv_pyramid_factor(pane.pyramid);
    const cv::Rect flat = pane.flat - pane.reads.tl();
    // The texels whose middles surround the flat pixels.
    const int half = factor / 2;
    const cv::Rect texels(
        cv::Point((flat.x - half) / factor, (flat.y - half) / factor),
        cv::Point((flat.br().x - 1 + half) / factor + 1, (flat.br().y - 1 + half) / factor + 1));
    cv::resize(pane.tinted(texels), pane.stretched, {}, factor, factor, cv::INTER_LINEAR);
    pane.stretched(flat - texels.tl() * factor).copyTo(target(pane.flat));
}

void draw_band(opencv_pane &pane, cv::Mat &target) {
    look(pane.band, pane.tinted);
    auto *seen = pane.band.seen.ptr<cv::Vec4b>();
    for (int side = 0; side < 2; side++) {
        cv::extractChannel(pane.tinted, pane.channel, 2 * side);
        look(pane.fringes.at(side), pane.channel);
        const uint8_t *level = pane.fringes.at(side).seen.data;
        for (const int sample : pane.fringed) {
            seen[sample][2 * side] = *level++;
        }
    }
    for (const span &run : pane.spans) {
        std::memcpy(target.ptr(run.start.y, run.start.x), seen[run.first].val,
                    run.count * sizeof *seen);
    }
    for (const rim_pixel &pixel : pane.rim) {
        auto &shown = target.at<cv::Vec4b>(pixel.place);
        for (int c = 0; c < 3; c++) {
            const int lit =
                std::min((seen[pixel.sample][c] * pixel.shade + 128) / 256 + pixel.light, 255);
            shown[c] = (lit * pixel.coverage + shown[c] * (256 - pixel.coverage) + 128) / 256;
        }
    }
}

} // namespace

opencv_pane *opencv_pane_create(const model_pane *model, int width, int height) {
    auto *pane = new opencv_pane;
    const pel_box box = model->box;
    const double sigma = model->style[PEL_STYLE_BLUR];
    pane->pyramid = opencv_pyramid_plan(sigma);
    const int margin = cvCeil(2 * sigma), grid = opencv_pyramid_factor(pane->pyramid);
    pane->reads = cv::Rect(cv::Point(box.x0 - margin, box.y0 - margin) / grid * grid,
                           cv::Point(box.x1 + margin, box.y1 + margin) / grid * grid) &
                  cv::Rect(0, 0, width, height);
    pane->flat = rect_of(pane_flat_box(model));
    const std::array<float, 4> tints = {model->tint.b, model->tint.g, model->tint.r, 1};
    for (int c = 0; c < 4; c++) {
        pane->tint(c, c) = 1 - model->tint.a;
        pane->tint(c, 4) = 255 * model->tint.a * tints.at(c);
    }
    for (int y = box.y0; y < box.y1; y++) {
        for (int x = box.x0; x < box.x1; x++) {
            const model_optics optics = model_optics_at(model, x, y);
            if (optics.coverage > 0 && !pane->flat.contains({x, y})) {
                add_to_band(*pane, {x, y}, optics);
            }
        }
    }
    fix_places(pane->band);
    for (samples &fringe : pane->fringes) {
        fix_places(fringe);
    }
    return pane;
}

void opencv_pane_destroy(opencv_pane *pane) {
    delete pane;
}

void opencv_pane_draw(opencv_pane *pane, const pel_pixels *target, const pel_pixels *source) {
    cv::Mat screen = opencv_wrap(target);
    opencv_pyramid_reduce(pane->pyramid, opencv_wrap(source)(pane->reads));
    cv::transform(pane->pyramid.blurred, pane->tinted, pane->tint);
    if (!pane->flat.empty()) {
        draw_flat(*pane, screen);
    }
    draw_band(*pane, screen);
}
