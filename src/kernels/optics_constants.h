/* The numbers of the optics, for the kernels and the shader alike. gles/shader.c hands each to
 * the shader under the same name, so each must be a literal that both languages read. */
#ifndef PEL_KERNELS_OPTICS_CONSTANTS_H
#define PEL_KERNELS_OPTICS_CONSTANTS_H

/* The edge profile falls by a factor of e over this share of the band. */
#define EDGE_DECAY_DEPTH 0.225F

/* No ray meets the bevel nearer to the rim than this share of the band, where it would graze. */
#define LEAST_BEVEL_DEPTH 0.002F

/* The Snell profile fades out over the band's last part: one in this many. */
#define SNELL_FADE_PARTS 4.0F

/* A press blends toward this grey. It is short of white, so that it shows on white too. */
#define GLOW_LEVEL 0.94F

/* Where a pixel of the band covers more of its layer than that layer's blur smooths, it takes up to
 * so many pairs of taps beside its own. They have their whole weight once it covers this much more.
 */
#define SQUEEZE_PAIRS 3.0F
#define SQUEEZE_ONSET 0.3F

/* The most pixels of the layer that those taps are spread over. */
#define SQUEEZE_SPAN 63.75F

/* The normal distribution's integral, as an odd polynomial that ends at CDF_REACH sigmas. */
#define CDF_REACH 3.0F
#define CDF_TERM_1 0.39366615F
#define CDF_TERM_3 (-0.057412605F)
#define CDF_TERM_5 0.00548184834F
#define CDF_TERM_7 (-0.000211681418F)

/* Outlines are fused over at least this many pixels. */
#define LEAST_FUSING 0.001F

/* Near a fused outline the distance is made to fall by one for each pixel, from a slope that is
 * taken as no gentler than this. That reaches a share of the normals' least radius, and at least a
 * few pixels, which is wider than an antialiased edge. */
#define GENTLEST_SLOPE 0.25F
#define STEEP_REACH_SHARE 0.25F
#define LEAST_STEEP_REACH 4.0F

#endif
