// Options have the names, units and defaults of Pellucid's scene file. A wrong one throws an error
// whose message begins with its name, and changes nothing.

/** Loads the engine. It finds `pellucid.wasm` beside this module, unless `wasm` says where it is. */
export function load(options?: { wasm?: WasmSource }): Promise<Pellucid>;

/** A URL, the file's bytes, or a compiled `WebAssembly.Module`. */
export type WasmSource = string | ArrayBuffer | ArrayBufferView | object;

export interface Pellucid {
  readonly version: string;
  /** Blurs the target in place, or the part of it in `rect`. Returns the target. */
  blur<T extends Pixels>(target: T, options?: BlurOptions & InPlaceOptions): T;
  /** Lays a pane of glass on the target, in place. Returns the target. */
  glass<T extends Pixels>(target: T, options?: GlassOptions & InPlaceOptions): T;
  /** Draws `source` over the target, in place. They may be the same. Returns the target. */
  drawImage<T extends Pixels>(
    target: T, source: Pixels, options?: Omit<ImageOptions, "source"> & InPlaceOptions,
  ): T;
  scene(description: SceneDescription): Scene;
  /** Every parameter of a style. */
  readonly parameters: readonly Parameter[];
  /** What each parameter is in a preset, in a light theme. The tint is rounded to 8 bits. */
  preset(name: Preset): StyleValues;
  /** The size of the engine's memory. What is freed is used again, but the size never shrinks. */
  readonly memoryBytes: number;
}

/** An `ImageData`, or anything like one: packed rows of R, G, B and straight alpha, in sRGB. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray | Uint8Array;
}

/** A `<canvas>`, an `OffscreenCanvas`, or a canvas of a library for Node. */
export interface Canvas {
  width: number;
  height: number;
  getContext(kind: "2d"): {
    createImageData(width: number, height: number): Pixels;
    putImageData(
      pixels: any, x: number, y: number, left: number, top: number, width: number, height: number,
    ): void;
  } | null;
}

export type Point = readonly [x: number, y: number];
export type Box = readonly [x: number, y: number, width: number, height: number];
/** `#rgb`, `#rgba`, `#rrggbb`, `#rrggbbaa`, a CSS name, `rgb(255, 99, 71)` or `rgba(...)`. */
export type Color = string;
/** The least share of its backdrop's pixels that a pane is drawn from. */
export type Sampling = "adaptive" | "full" | number;

export interface InPlaceOptions {
  /** Pixels for each unit of length. 1 by default. */
  scale?: number;
  /** Its `sampling` is `"full"` by default. */
  theme?: Theme;
}

// Styles

/** `"none"` starts from the theme's style, or else from values that make an invisible pane. */
export type Preset =
  "regular" | "regular-dark" | "auto" | "clear" | "chrome" | "thick" | "lens" | "none";

export interface StyleValues {
  /** The sigma of the blur before refraction. */
  blur: number;
  /** Frosting that is absent at the rim and grows inward. */
  scatter: number;
  /** The sigma of a second, unrefracted blur that sets the tone. */
  wide: number;
  /** 0 to 1: how much detail is put back over `wide`. */
  fine_share: number;
  /** Measures that detail against a blur along the pane. */
  high_pass: boolean;
  /** `"edge"` samples inward; `"snell"` refracts through a round bevel, outward. */
  profile: "edge" | "snell";
  /** The width of the zone that bends. */
  band: number;
  /** The largest displacement. */
  depth: number;
  /** 1 to 4: the index of refraction. */
  ior: number;
  /** 0 to 0.4: the colour fringe. */
  dispersion: number;
  /** 0 to 1: the strength of the reflection in the band. */
  mirror: number;
  /** 1 to 16: magnification about the centre. */
  zoom: number;
  /** 0 to 4. */
  saturation: number;
  /** 0 to 2, about middle grey. */
  contrast: number;
  tint: Color;
  /** -1 to 1: added last. */
  lift: number;
  /** 0 to 1: the opacity of a grey grain. */
  noise: number;
  /** Half the width of the rim light. */
  bevel: number;
  /** 0 to 4: the strength of the rim light. */
  specular: number;
  /** 0 to 128: how tightly it gathers toward the light. */
  specular_power: number;
  /** 0 to 1: its share on the far side. */
  counter_light: number;
  /** Degrees clockwise from the top. */
  light_angle: number;
  /** 0 to 4: brightening toward the rim. */
  fresnel: number;
  /** 0 to 1: a dark line where the rim is unlit. */
  contour: number;
  /** 0 to 1: a grey line all round. */
  edge: number;
  /** 0 to 1: how much of the node's shadow shows through it. */
  shadow_inside: number;
}

export type Style = Preset | ({ preset?: Preset } & Partial<StyleValues>);

export interface Parameter {
  readonly name: keyof StyleValues;
  /** The range, if it is a number. */
  readonly least?: number;
  readonly greatest?: number;
}

export interface Theme {
  dark?: boolean;
  /** For glass that has no style, or whose style names no preset. */
  style?: Style;
  sampling?: Sampling;
  /** Instead of `sampling`: a linear scale, whose square is the fraction. */
  render_scale?: number;
  reduce_transparency?: boolean;
  increase_contrast?: boolean;
  reduce_motion?: boolean;
  effects?: boolean;
}

// Nodes. Where an option may be null, that takes it away again.

export interface NodeOptions {
  /** For `Scene.find`. */
  id?: string;
  /** From the corner of the enclosing group. Without one, the node fills its group or the target. */
  rect?: Box | null;
  /** Rounds each edge to a pixel. True by default. */
  snap?: boolean;
  /** One number, or four that run clockwise from the top left. */
  radius?: number | readonly [number, number, number, number];
  /** 2 to 16: 2 makes the corners circular, and about 4 a squircle. */
  corner_power?: number;
  /** SVG path data, which replaces `mask` and `radius`. */
  path?: string | null;
  /** The size of a box in the path's units, which is stretched to the rect. */
  path_box?: Point | null;
  /** The width of a line along the path, which is then the outline. 0 fills the path. */
  stroke?: number;
  fill_rule?: "nonzero" | "evenodd";
  /** Its alpha, stretched to the rect, is the outline. */
  mask?: Pixels | null;
  /** Degrees clockwise. */
  rotate?: number;
  /** Degrees about the x axis and the y axis. */
  tilt?: Point;
  perspective?: number;
  /** The point that stays where it is, in fractions of the rect. */
  origin?: Point;
  /** Nine numbers, row by row. */
  matrix?: readonly number[] | null;
  moving?: boolean;
  opacity?: number;
  shadow?: { sigma?: number; offset?: Point; spread?: number; color?: Color } | null;
  border?: { width?: number; color?: Color } | null;
}

export interface ContentOptions extends NodeOptions {
  /** The sigma of a blur of the node itself. */
  content_blur?: number;
}

export interface GroupOptions extends ContentOptions {
  clip?: boolean;
  /** Multiplies all the children's lengths. */
  scale?: number;
  /** With `"shared"`, the panes within see what is under the group, and not each other. */
  backdrop?: "through" | "shared";
  /** Fuses glass children where they come within about half this distance. */
  merge?: number;
  sampling?: Sampling | null;
  theme?: Theme | null;
}

export type Stop = Color | readonly [offset: number, color: Color];

export interface RectOptions extends ContentOptions {
  /** `"auto"` is black or white, to suit the pane under the rect. */
  color?: Color;
  gradient?: readonly Stop[] | { from?: Point; to?: Point; stops: readonly Stop[] };
}

export interface ImageOptions extends ContentOptions {
  /** The pixels are copied. Set it again when they change. */
  source?: Pixels | null;
  /** In the source's pixels. */
  crop?: Box | null;
  transform?:
    "normal" | "90" | "180" | "270" | "flipped" | "flipped-90" | "flipped-180" | "flipped-270";
  fit?: "fill" | "cover" | "contain";
  filter?: "smooth" | "nearest";
}

export interface PaneOptions extends NodeOptions {
  /** From 0, where the pane is gone, to 1. */
  materialize?: number;
  /** The pane reads only what lies under its own rect. */
  contained?: boolean;
  sampling?: Sampling | null;
}

export interface BlurOptions
  extends PaneOptions, Partial<Pick<StyleValues, "saturation" | "contrast" | "tint" | "noise">> {
  /** The Gaussian's standard deviation, as in CSS's `blur()`. At most 1,024 pixels are drawn. */
  sigma?: number;
  /** Lets sigma grow from 0 at `from` to its whole at `to`, which are fractions of the rect. */
  progressive?: { type?: "linear" | "radial"; from?: Point; to?: Point } | null;
}

export interface GlassOptions extends PaneOptions {
  /** The theme's by default, or else `"regular"`. */
  style?: Style | null;
  /** Lights the pane around a point, which is measured from its corner. */
  press?: { point?: Point; amount?: number } | null;
}

export interface OptionsByType {
  group: GroupOptions;
  rect: RectOptions;
  image: ImageOptions;
  blur: BlurOptions;
  glass: GlassOptions;
}

export type NodeType = keyof OptionsByType;

export type NodeDescription<T extends NodeType = NodeType> = T extends "group"
  ? { type: T; children?: readonly NodeDescription[] } & GroupOptions
  : { type: T } & OptionsByType[T];

export interface SceneNode<T extends NodeType = NodeType> {
  readonly type: T;
  readonly id: string | undefined;
  /** Replaces the options that are given, each as a whole, and keeps the others. */
  set(options: OptionsByType[T]): this;
  /** For a group: adds a node on top of its other children. */
  add<U extends NodeType>(description: { type: U } & NodeDescription<U>): SceneNode<U>;
  /** Puts the node on top of its siblings. */
  raise(): this;
  /** Takes the node and its children out of the scene, and frees their memory. */
  remove(): void;
}

// Scenes

/** The steps by which quality is traded for time, from the best to the cheapest. */
export type Rung =
  "full" | "costliest" | "sampling" | "optics" | "nearest" | "lean" | "frost" | "effects";

export interface SceneSettings {
  /** In logical units, as all lengths are. */
  size?: Point;
  /** Device pixels for each unit. */
  scale?: number;
  /** Black by default. It may be translucent. */
  background?: Color;
  theme?: Theme | null;
  /** `"rgb565"` shows the dithered colours of a 16-bit panel. The target's bytes are still RGBA. */
  format?: "rgba8888" | "rgb565";
  /** Milliseconds for a frame, which panes of adaptive sampling give up quality to keep to. */
  budget?: number;
  /** Holds those panes on one rung. */
  rung?: Rung | null;
}

export interface SceneDescription extends SceneSettings {
  version?: 1;
  size: Point;
  /** From the bottom to the top. */
  nodes?: readonly NodeDescription[];
}

export interface DrawOptions {
  /** In milliseconds. `performance.now()` by default. */
  time?: number;
  /** `"full"` stores every pixel, for when something else has drawn on the target. */
  redraw?: "damage" | "full";
}

export interface Frame {
  /** What was drawn, in device pixels. It is empty if nothing had changed. */
  boxes: Box[];
  /** The time that drawing took, without the copy to a canvas. */
  milliseconds: number;
  rung: Rung;
}

export interface Scene {
  /** In device pixels. */
  readonly width: number;
  readonly height: number;
  /** When to draw next: -Infinity after an edit, a time during a fade, and Infinity at rest. */
  readonly due: number;
  set(settings: SceneSettings): this;
  /** Adds a node on top of the others. */
  add<T extends NodeType>(description: { type: T } & NodeDescription<T>): SceneNode<T>;
  find(id: string): SceneNode | null;
  /** The topmost node, other than a group, whose outline holds a point in logical units. */
  nodeAt(point: Point): SceneNode | null;
  /**
   * Draws what has changed since the last frame, or everything if that went to another target. A
   * canvas is given the scene's size; pixels must have it already.
   */
  draw(target: Canvas | Pixels, options?: DrawOptions): Frame;
  /** Frees the scene's memory now, as the garbage collector otherwise does. */
  dispose(): void;
}
