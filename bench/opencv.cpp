// What OpenCV does in a call or two: warping, shrinking and the distance transform.
#include "opencv.h"

#include <vector>

#include "opencv_pyramid.hpp"

struct opencv_field {
    cv::Rect bounds;
    cv::Mat inside, depth;
};

const char *opencv_version() {
    return CV_VERSION;
}

bool opencv_uses_avx512() {
    return cv::checkHardwareSupport(CV_CPU_AVX512_SKX);
}

void opencv_warp_picture(const pel_pixels *target, pel_box box, const pel_pixels *source,
                         const double *matrix) {
    cv::setNumThreads(0);
    cv::Mat warped = opencv_wrap(target)({box.y0, box.y1}, {box.x0, box.x1});
    const cv::Matx33d from_box(1, 0, box.x0 + 0.5, 0, 1, box.y0 + 0.5, 0, 0, 1);
    const cv::Matx33d to_texels(1, 0, -0.5, 0, 1, -0.5, 0, 0, 1);
    const cv::Matx33d map = to_texels * cv::Matx33d(matrix) * from_box;
    const int flags = cv::INTER_LINEAR | cv::WARP_INVERSE_MAP;
    if (map(2, 0) == 0 && map(2, 1) == 0) {
        cv::warpAffine(opencv_wrap(source), warped, map.get_minor<2, 3>(0, 0), warped.size(),
                       flags);
    } else {
        cv::warpPerspective(opencv_wrap(source), warped, map, warped.size(), flags);
    }
}

void opencv_resize(const pel_pixels *target, const pel_pixels *source, bool by_area) {
    cv::setNumThreads(0);
    cv::Mat small = opencv_wrap(target);
    cv::resize(opencv_wrap(source), small, small.size(), 0, 0,
               by_area ? cv::INTER_AREA : cv::INTER_LINEAR);
}

opencv_field *opencv_field_create(const pel_point *corners, int count, int width, int height) {
    cv::setNumThreads(0);
    auto *field = new opencv_field;
    const int fraction_bits = 8;
    std::vector<cv::Point> points(count);
    for (int i = 0; i < count; i++) {
        points[i] = cv::Point2f(corners[i].x - 0.5F, corners[i].y - 0.5F) * (1 << fraction_bits);
    }
    cv::Mat mask = cv::Mat::zeros(height, width, CV_8U);
    cv::fillPoly(mask, std::vector<std::vector<cv::Point>>{points}, 255, cv::LINE_8, fraction_bits);
    // The transform needs a ring of pixels that are outside.
    field->bounds =
        (cv::boundingRect(mask) - cv::Point(1, 1) + cv::Size(2, 2)) & cv::Rect(0, 0, width, height);
    field->inside = mask(field->bounds).clone();
    return field;
}

void opencv_field_destroy(opencv_field *field) {
    delete field;
}

void opencv_field_build(opencv_field *field) {
    cv::distanceTransform(field->inside, field->depth, cv::DIST_L2, cv::DIST_MASK_PRECISE);
}

double opencv_field_distance(const opencv_field *field, int x, int y) {
    const cv::Point at(x, y);
    // The transform measures to the centre of the nearest pixel across the edge.
    return 0.5 - (field->bounds.contains(at) ? field->depth.at<float>(at - field->bounds.tl()) : 0);
}
