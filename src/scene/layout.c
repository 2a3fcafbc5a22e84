#include "scene/layout.h"

#include "scene/image.h"
#include "scene/path.h"

/* Far beyond any screen, and safe to multiply by any float. */
#define PLACEMENT_LIMIT 1e100

struct placement pel_placement_of_children(const pel_node *group, struct placement own) {
    return (struct placement){
        clamp_double(own.x + group->rect.x * own.scale, -PLACEMENT_LIMIT, PLACEMENT_LIMIT),
        clamp_double(own.y + group->rect.y * own.scale, -PLACEMENT_LIMIT, PLACEMENT_LIMIT),
        clamp_double(own.scale * group->details->scale, 0, PLACEMENT_LIMIT),
    };
}

bool pel_node_shown_crop(const pel_node *node, struct edges *crop) {
    const pel_image *image = image_in_use(&node->details->content);
    if (!image) {
        return false;
    }
    double width = image->picture.buffer.width;
    double height = image->picture.buffer.height;
    pel_rect rect = node->details->crop;
    *crop = (struct edges){0, 0, width, height};
    if (rect.width > 0 && rect.height > 0) {
        *crop = (struct edges){clamp_double(rect.x, 0, width), clamp_double(rect.y, 0, height),
                               clamp_double((double)rect.x + rect.width, 0, width),
                               clamp_double((double)rect.y + rect.height, 0, height)};
    }
    return crop->x1 > crop->x0 && crop->y1 > crop->y0;
}

struct edges pel_node_rect_edges(const pel_node *node, struct placement placement) {
    pel_rect rect = node->rect;
    return (struct edges){placement.x + rect.x * placement.scale,
                          placement.y + rect.y * placement.scale,
                          placement.x + ((double)rect.x + rect.width) * placement.scale,
                          placement.y + ((double)rect.y + rect.height) * placement.scale};
}

struct edges pel_node_edges(const pel_node *node, struct placement placement) {
    double x = node->rect.x;
    double y = node->rect.y;
    double width = node->rect.width;
    double height = node->rect.height;
    struct edges crop;
    if (HAS_SCENES && node->details->fit == PEL_FIT_CONTAIN && width > 0 && height > 0 &&
        pel_node_shown_crop(node, &crop)) {
        double aspect = (crop.x1 - crop.x0) / (crop.y1 - crop.y0);
        aspect = transform_turns(node->details->transform) ? 1 / aspect : aspect;
        double fitted_width = clamp_double(height * aspect, 0, width);
        double fitted_height = clamp_double(width / aspect, 0, height);
        x += (width - fitted_width) / 2;
        y += (height - fitted_height) / 2;
        width = fitted_width;
        height = fitted_height;
    }
    return (struct edges){placement.x + x * placement.scale, placement.y + y * placement.scale,
                          placement.x + (x + width) * placement.scale,
                          placement.y + (y + height) * placement.scale};
}

bool pel_node_shape(const pel_node *node, struct edges edges, double scale, struct shape *shape) {
    double radii[4];
    for (int corner = 0; corner < 4; corner++) {
        radii[corner] = node_has_field(node) ? 0 : node->radii[corner] * scale;
    }
    return pel_shape_init(shape, edges, radii, node->details->corner_power);
}

struct field_source pel_node_field_source(const pel_node *node) {
    const pel_path *path = path_in_use(&node->details->path);
    const pel_image *mask = path ? NULL : image_in_use(&node->details->mask);
    return (struct field_source){path ? &path->path : NULL, mask ? &mask->picture : NULL};
}
