// A Gaussian blur by OpenCV at a reduced size, which its blur and its glass share.
#ifndef BENCH_OPENCV_PYRAMID_HPP
#define BENCH_OPENCV_PYRAMID_HPP

#include <vector>

#include <opencv2/imgproc.hpp>

#include "opencv.h"

struct opencv_pyramid {
    std::vector<cv::Mat> halves;
    cv::Mat kernel, blurred;
};

inline cv::Mat opencv_wrap(const pel_pixels *pixels) {
    return {pixels->height, pixels->width, CV_8UC4, pixels->data,
            static_cast<size_t>(pixels->stride)};
}

// Chooses the number of halvings, and makes the kernel.
opencv_pyramid opencv_pyramid_plan(double sigma);

inline int opencv_pyramid_factor(const opencv_pyramid &pyramid) {
    return 1 << pyramid.halves.size();
}

// Leaves the small picture in `blurred`.
void opencv_pyramid_reduce(opencv_pyramid &pyramid, cv::Mat picture);

#endif
