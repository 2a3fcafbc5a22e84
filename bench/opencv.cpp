#include "opencv.h"

#include <array>
#include <cmath>
#include <vector>

#include <opencv2/imgproc.hpp>

struct opencv_pyramid {
    std::array<cv::Mat, 3> halves;
    cv::Mat blurred;
};

struct opencv_pane {
    // A pixel that is lit or only partly covered, with shares of 256.
    struct rim_pixel {
        cv::Point place;
        int shade, light, coverage;
    };
    cv::Rect box, reads;
    double sigma = 0;
    pel_color tint{};
    opencv_pyramid pyramid;
    std::array<cv::Mat, 3> whole_places, fractions;
    std::array<cv::Mat, 4> small, bent;
    cv::Mat seen, plain;
    std::vector<rim_pixel> rim;
};

struct opencv_field {
    cv::Mat inside, outside, depth, height, distance;
};

namespace {

constexpr double least_small_sigma = 2;

cv::Mat wrap(const pel_pixels *pixels) {
    return {pixels->height, pixels->width, CV_8UC4, pixels->data,
            static_cast<size_t>(pixels->stride)};
}

int reduction(double sigma) {
    int factor = 1;
    while (factor < 8 && sigma / (2 * factor) >= least_small_sigma) {
        factor *= 2;
    }
    return factor;
}

void blur_small(opencv_pyramid *pyramid, cv::Mat small, double sigma) {
    const double factor = reduction(sigma);
    for (int level = 0; 1 << level < factor; level++) {
        cv::resize(small, pyramid->halves.at(level), small.size() / 2, 0, 0, cv::INTER_AREA);
        small = pyramid->halves.at(level);
    }
    // The box on the way down and the tent on the way up blur too.
    const double variance = sigma * sigma - (factor * factor - 1) / 12 - factor * factor / 6;
    cv::GaussianBlur(small, pyramid->blurred, {}, std::sqrt(variance) / factor, 0,
                     cv::BORDER_REFLECT);
}

// They lead straight into the small picture, so that it is never stretched.
void make_maps(opencv_pane *pane, const model_pane *model) {
    const auto factor = static_cast<float>(reduction(pane->sigma));
    std::array<cv::Mat2f, 3> places;
    for (cv::Mat2f &map : places) {
        map.create(pane->box.size());
    }
    pane->plain.create(pane->box.size(), CV_8U);
    for (int i = 0; i < pane->box.area(); i++) {
        const cv::Point at(i % pane->box.width, i / pane->box.width);
        const model_optics optics = model_optics_at(model, pane->box.x + at.x, pane->box.y + at.y);
        for (int c = 0; c < 3; c++) {
            places.at(c)(at) = {(optics.places[c].x - pane->reads.x) / factor - 0.5F,
                                (optics.places[c].y - pane->reads.y) / factor - 0.5F};
        }
        const opencv_pane::rim_pixel pixel = {
            at, cvRound(256 * optics.shade), cvRound(optics.light), cvRound(256 * optics.coverage)};
        const bool plain = pixel.shade == 256 && pixel.light == 0 && pixel.coverage == 256;
        pane->plain.at<uint8_t>(at) = plain ? 255 : 0;
        if (!plain && pixel.coverage > 0) {
            pane->rim.push_back(pixel);
        }
    }
    for (int c = 0; c < 3; c++) {
        cv::convertMaps(places.at(c), {}, pane->whole_places.at(c), pane->fractions.at(c),
                        CV_16SC2);
    }
}

} // namespace

const char *opencv_version() {
    return CV_VERSION;
}

bool opencv_uses_avx512() {
    return cv::checkHardwareSupport(CV_CPU_AVX512_SKX);
}

void opencv_warp_picture(const pel_pixels *target, const pel_pixels *source, const double *matrix) {
    cv::setNumThreads(0);
    cv::Mat warped = wrap(target);
    const cv::Matx33d to_halves(1, 0, 0.5, 0, 1, 0.5, 0, 0, 1);
    const cv::Matx33d map = to_halves.inv() * cv::Matx33d(matrix) * to_halves;
    const int flags = cv::INTER_LINEAR | cv::WARP_INVERSE_MAP;
    if (map(2, 0) == 0 && map(2, 1) == 0) {
        cv::warpAffine(wrap(source), warped, map.get_minor<2, 3>(0, 0), warped.size(), flags);
    } else {
        cv::warpPerspective(wrap(source), warped, map, warped.size(), flags);
    }
}

void opencv_shrink(const pel_pixels *target, const pel_pixels *source) {
    cv::setNumThreads(0);
    cv::Mat small = wrap(target);
    cv::resize(wrap(source), small, small.size(), 0, 0, cv::INTER_AREA);
}

opencv_pyramid *opencv_pyramid_create() {
    cv::setNumThreads(0);
    return new opencv_pyramid;
}

void opencv_pyramid_destroy(opencv_pyramid *pyramid) {
    delete pyramid;
}

void opencv_pyramid_blur(opencv_pyramid *pyramid, const pel_pixels *target,
                         const pel_pixels *source, double sigma) {
    blur_small(pyramid, wrap(source), sigma);
    cv::Mat result = wrap(target);
    cv::resize(pyramid->blurred, result, result.size(), 0, 0, cv::INTER_LINEAR);
}

opencv_pane *opencv_pane_create(const model_pane *model, int width, int height) {
    cv::setNumThreads(0);
    auto *pane = new opencv_pane;
    const pel_box box = model->box;
    pane->sigma = model->style[PEL_STYLE_BLUR];
    pane->tint = model->tint;
    pane->box = {cv::Point(box.x0, box.y0), cv::Point(box.x1, box.y1)};
    const int margin = cvCeil(2.5 * pane->sigma), grid = reduction(pane->sigma);
    pane->reads = cv::Rect(cv::Point(box.x0 - margin, box.y0 - margin) / grid * grid,
                           cv::Point(box.x1 + margin, box.y1 + margin) / grid * grid) &
                  cv::Rect(0, 0, width, height);
    pane->bent[3] = cv::Mat(pane->box.size(), CV_8U, 255);
    make_maps(pane, model);
    return pane;
}

void opencv_pane_destroy(opencv_pane *pane) {
    delete pane;
}

void opencv_pane_draw(opencv_pane *pane, const pel_pixels *target, const pel_pixels *source) {
    const pel_color tint = pane->tint;
    const std::array<float, 3> tints = {tint.b, tint.g, tint.r};
    blur_small(&pane->pyramid, wrap(source)(pane->reads), pane->sigma);
    cv::split(pane->pyramid.blurred, pane->small.data());
    for (int c = 0; c < 3; c++) {
        cv::Mat &small = pane->small.at(c);
        small.convertTo(small, CV_8U, 1 - tint.a, 255 * tint.a * tints.at(c));
        cv::remap(small, pane->bent.at(c), pane->whole_places.at(c), pane->fractions.at(c),
                  cv::INTER_LINEAR, cv::BORDER_REPLICATE);
    }
    cv::merge(pane->bent.data(), pane->bent.size(), pane->seen);
    cv::Mat result = wrap(target)(pane->box);
    pane->seen.copyTo(result, pane->plain);
    for (const opencv_pane::rim_pixel &pixel : pane->rim) {
        const auto &seen = pane->seen.at<cv::Vec4b>(pixel.place);
        auto &shown = result.at<cv::Vec4b>(pixel.place);
        for (int c = 0; c < 3; c++) {
            const int lit = std::min((seen[c] * pixel.shade + 128) / 256 + pixel.light, 255);
            shown[c] = (lit * pixel.coverage + shown[c] * (256 - pixel.coverage) + 128) / 256;
        }
    }
}

opencv_field *opencv_field_create(const pel_point *corners, int count, int width, int height) {
    cv::setNumThreads(0);
    auto *field = new opencv_field;
    const int fraction_bits = 8;
    std::vector<cv::Point> points(count);
    for (int i = 0; i < count; i++) {
        points[i] = cv::Point2f(corners[i].x - 0.5F, corners[i].y - 0.5F) * (1 << fraction_bits);
    }
    field->inside = cv::Mat::zeros(height, width, CV_8U);
    cv::fillPoly(field->inside, std::vector<std::vector<cv::Point>>{points}, 255, cv::LINE_8,
                 fraction_bits);
    cv::bitwise_not(field->inside, field->outside);
    return field;
}

void opencv_field_destroy(opencv_field *field) {
    delete field;
}

void opencv_field_build(opencv_field *field) {
    cv::distanceTransform(field->inside, field->depth, cv::DIST_L2, cv::DIST_MASK_PRECISE);
    cv::distanceTransform(field->outside, field->height, cv::DIST_L2, cv::DIST_MASK_PRECISE);
    cv::subtract(field->height, field->depth, field->distance);
}

double opencv_field_distance(const opencv_field *field, int x, int y) {
    // The transform measures to the centre of the nearest pixel across the edge.
    const double distance = field->distance.at<float>(y, x);
    return distance - std::copysign(0.5, distance);
}
