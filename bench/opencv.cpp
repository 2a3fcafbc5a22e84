#include "opencv.h"

#include <array>
#include <cmath>

#include <opencv2/imgproc.hpp>

struct opencv_pyramid {
    std::array<cv::Mat, 3> halves;
    cv::Mat blurred;
};

namespace {

constexpr double least_small_sigma = 2;

cv::Mat wrap(const pel_pixels *pixels) {
    return {pixels->height, pixels->width, CV_8UC4, pixels->data,
            static_cast<size_t>(pixels->stride)};
}

} // namespace

opencv_pyramid *opencv_pyramid_create() {
    cv::setNumThreads(0);
    return new opencv_pyramid;
}

void opencv_pyramid_destroy(opencv_pyramid *pyramid) {
    delete pyramid;
}

void opencv_pyramid_blur(opencv_pyramid *pyramid, const pel_pixels *target,
                         const pel_pixels *source, double sigma) {
    cv::Mat small = wrap(source);
    double factor = 1;
    for (cv::Mat &half : pyramid->halves) {
        if (sigma / (2 * factor) >= least_small_sigma) {
            cv::resize(small, half, small.size() / 2, 0, 0, cv::INTER_AREA);
            small = half;
            factor *= 2;
        }
    }
    // The box on the way down and the tent on the way up blur too.
    const double variance = sigma * sigma - (factor * factor - 1) / 12 - factor * factor / 6;
    cv::GaussianBlur(small, pyramid->blurred, {}, std::sqrt(variance) / factor, 0,
                     cv::BORDER_REFLECT);
    cv::Mat result = wrap(target);
    cv::resize(pyramid->blurred, result, result.size(), 0, 0, cv::INTER_LINEAR);
}
