// The control that each parameter of a style gets. A slider's range is the useful part of what the
// library takes.

/** @import { StyleValues } from "pellucid" */

/**
 * @typedef {object} Parameter
 * @property {keyof StyleValues} name
 * @property {string} hint
 * @property {number[]} [range] For a number: the least, the greatest and the step.
 * @property {(string | boolean)[]} [choices] With neither this nor a range, it is a colour.
 */

const SHARE = [0, 1, 0.01];

/** @type {Record<string, Parameter[]>} */
export const PARAMETER_GROUPS = {
  Bend: [
    { name: "band", range: [0, 120, 1], hint: "How far in from the rim the bending reaches" },
    { name: "depth", range: [0, 120, 1], hint: "How far the picture is moved at the rim" },
    { name: "zoom", range: [1, 4, 0.01], hint: "Magnification about the centre" },
    { name: "dispersion", range: [0, 0.4, 0.005], hint: "The colour fringe" },
    { name: "ior", range: [1, 4, 0.01], hint: "The index of refraction, for snell and fresnel" },
    { name: "mirror", range: SHARE, hint: "The reflection in the band" },
    { name: "profile", choices: ["edge", "snell"], hint: "Samples inward, or outward" },
  ],
  Frost: [
    { name: "blur", range: [0, 40, 0.01], hint: "The sigma of the blur before the bend" },
    { name: "scatter", range: [0, 40, 0.5], hint: "Frost that grows inward from the rim" },
    { name: "wide", range: [0, 60, 0.5], hint: "A second, unbent blur that sets the tone" },
    { name: "fine_share", range: SHARE, hint: "How much detail is put back over wide" },
    { name: "high_pass", choices: [false, true], hint: "Takes that detail along the pane" },
  ],
  Tone: [
    { name: "tint", hint: "A colour laid over the picture" },
    { name: "saturation", range: [0, 4, 0.01], hint: "Applied first" },
    { name: "contrast", range: [0, 2, 0.01], hint: "About middle grey" },
    { name: "lift", range: [-1, 1, 0.01], hint: "Added last" },
    { name: "noise", range: SHARE, hint: "The opacity of a grey grain" },
  ],
  Light: [
    { name: "specular", range: [0, 4, 0.01], hint: "The strength of the rim light" },
    { name: "bevel", range: [0, 12, 0.1], hint: "Half the width of the rim light" },
    { name: "specular_power", range: [0, 128, 1], hint: "How tightly it gathers toward the light" },
    { name: "counter_light", range: SHARE, hint: "Its share on the far side" },
    { name: "light_angle", range: [-180, 180, 1], hint: "Degrees clockwise from the top" },
    { name: "fresnel", range: [0, 4, 0.01], hint: "A glint all the way round" },
    { name: "contour", range: SHARE, hint: "A dark line where the rim is unlit" },
    { name: "edge", range: SHARE, hint: "A grey line all round" },
    { name: "shadow_inside", range: SHARE, hint: "How much of the pane's shadow shows through it" },
  ],
};

export const PARAMETERS = Object.values(PARAMETER_GROUPS).flat();
