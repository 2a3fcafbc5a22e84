#include "opencv_pyramid.hpp"

#include <cmath>

opencv_pyramid opencv_pyramid_plan(double sigma) {
    // That is 1, 3 and 4 halvings for sigma 4, 16 and 40. With one more, each fails its check.
    const double least_small_sigma = 1.5;
    const double sigmas_reached = 2.5;
    cv::setNumThreads(0);
    opencv_pyramid pyramid;
    while (sigma / (2 * opencv_pyramid_factor(pyramid)) >= least_small_sigma) {
        pyramid.halves.emplace_back();
    }
    // The box on the way down and the tent on the way up blur too.
    const double factor = opencv_pyramid_factor(pyramid);
    const double variance = sigma * sigma - (factor * factor - 1) / 12 - factor * factor / 6;
    const double small_sigma = std::sqrt(variance) / factor;
    pyramid.kernel =
        cv::getGaussianKernel(2 * cvRound(sigmas_reached * small_sigma) + 1, small_sigma, CV_32F);
    return pyramid;
}

// For even sides INTER_LINEAR takes the vectorised box of INTER_AREA, which has no fast path for
// odd ones. pyrDown, pyrUp and GaussianBlur are slower than the calls in this file.
void opencv_pyramid_reduce(opencv_pyramid &pyramid, cv::Mat picture) {
    for (cv::Mat &half : pyramid.halves) {
        cv::resize(picture, half, (picture.size() + cv::Size(1, 1)) / 2, 0, 0, cv::INTER_LINEAR);
        picture = half;
    }
    cv::sepFilter2D(picture, pyramid.blurred, -1, pyramid.kernel, pyramid.kernel, {-1, -1}, 0,
                    cv::BORDER_REFLECT);
}

opencv_pyramid *opencv_pyramid_create(double sigma) {
    return new opencv_pyramid(opencv_pyramid_plan(sigma));
}

void opencv_pyramid_destroy(opencv_pyramid *pyramid) {
    delete pyramid;
}

void opencv_pyramid_blur(opencv_pyramid *pyramid, const pel_pixels *target,
                         const pel_pixels *source) {
    opencv_pyramid_reduce(*pyramid, opencv_wrap(source));
    cv::Mat result = opencv_wrap(target);
    cv::resize(pyramid->blurred, result, result.size(), 0, 0, cv::INTER_LINEAR);
}
