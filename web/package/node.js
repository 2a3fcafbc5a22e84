// A node of a scene, and the tree that nodes form.
import { KEYS, THEME_KEY, readOptions } from "./keys.js";
import * as read from "./values.js";

/** @import { Engine } from "./engine.js" */
/** @import { Key } from "./keys.js" */
/** @import * as api from "./index.d.ts" */

/**
 * What a scene and its nodes share. The engine's part of a scene lives as long as this object.
 * @typedef {object} Owner
 * @property {Engine} engine
 * @property {number} scene The pel_scene, or 0 once it is disposed of.
 * @property {Map<number, SceneNode>} nodes All but the root, by handle, oldest first.
 * @property {boolean} needsLayout Whether the area of a node without a rect may have changed.
 */

const TYPES = Object.keys(KEYS);
const readType = read.oneOf(Object.fromEntries(TYPES.map((type) => [type, type])));

/** @param {Owner} owner */
export function checkAlive(owner) {
  if (!owner.scene) {
    throw new Error("the scene has been disposed of");
  }
}

/** @implements {api.SceneNode<any>} */
export class SceneNode {
  #owner;
  #handle;
  #keys;
  #parent;
  /** @type {Set<SceneNode>} */
  #children = new Set();
  /** @type {Record<string, any>} */
  #values = {};

  /**
   * @param {Owner} owner
   * @param {number} handle
   * @param {string} type
   * @param {SceneNode | null} parent Null for the root, whose only option is its theme.
   */
  constructor(owner, handle, type, parent) {
    this.#owner = owner;
    this.#handle = handle;
    this.#parent = parent;
    /** @type {Record<string, Key>} */
    const rootKeys = { theme: THEME_KEY };
    this.#keys = parent ? KEYS[type] : rootKeys;
    /** @type {any} The declarations tie it to the description that the node was made from. */
    this.type = type;
  }

  /** @returns {string | undefined} */
  get id() {
    return this.#values.id;
  }

  /** @param {unknown} options */
  set(options) {
    this.#set(options, "");
    return this;
  }

  /** @param {unknown} description */
  add(description) {
    return SceneNode.addTo(this, description, "");
  }

  raise() {
    this.#checkAlive();
    if (this.#parent) {
      this.#owner.engine.must("raise", "pel_node_place", this.#handle, this.#parent.#handle, 0);
    }
    return this;
  }

  remove() {
    if (this.#owner.scene && this.#handle && this.#parent) {
      this.#owner.engine.must("remove", "pel_node_destroy", this.#handle);
      this.#parent.#children.delete(this);
      this.#forget();
    }
  }

  /**
   * Adds a node with all its children, or nothing if any of their options is refused.
   * @param {SceneNode} parent
   * @param {unknown} description
   * @param {string} name How errors name the description.
   */
  static addTo(parent, description, name) {
    parent.#checkAlive();
    if (parent.type !== "group") {
      throw new TypeError(`add: only a group has children, and this node's type is ${parent.type}`);
    }
    const { type: givenType, ...options } = read.anyObject(description, name);
    const type = readType(givenType, read.memberName(name, "type"));
    const { children = [], ...ownOptions } = options;
    const owner = parent.#owner;
    const number = TYPES.indexOf(type) + 1;
    const handle = owner.engine.create(name || "add", "pel_node_create", parent.#handle, number);
    const node = new SceneNode(owner, handle, type, parent);
    parent.#children.add(node);
    owner.nodes.set(handle, node);
    try {
      node.#set(type === "group" ? ownOptions : options, name);
      SceneNode.addAllTo(node, children, read.memberName(name, "children"));
    } catch (error) {
      node.remove();
      throw error;
    }
    return node;
  }

  /**
   * @param {SceneNode} parent
   * @param {unknown} list
   * @param {string} name
   */
  static addAllTo(parent, list, name) {
    if (!Array.isArray(list)) {
      throw read.expected(name, "a list of nodes", list);
    }
    for (const [index, description] of list.entries()) {
      SceneNode.addTo(parent, description, `${name}[${index}]`);
    }
  }

  /**
   * Has each node within a group that was given no rect fill the nearest group with an area.
   * @param {SceneNode} group
   * @param {number[]} area What such a child fills, in the units of the group's children.
   */
  static layOut(group, area) {
    const [left, top, width, height] = area;
    for (const node of group.#children) {
      const { rect: given, clip, scale = 1 } = node.#values;
      // A group that does not clip keeps its corner, since its children are measured from there.
      const isLoose = node.type === "group" && !clip;
      const rect = given ?? (isLoose ? [0, 0, left + width, top + height] : area);
      if (!given) {
        node.#owner.engine.must("rect", "pel_node_set_rect", node.#handle, rect);
      }
      const [x, y, ...size] = rect[2] > 0 && rect[3] > 0 && (given || clip) ? rect : area;
      const most = read.LARGEST_NUMBER;
      SceneNode.layOut(
        node,
        [x - rect[0], y - rect[1], ...size].map((length) =>
          scale > 0 ? Math.min(Math.max(length / scale, -most), most) : 0,
        ),
      );
    }
  }

  /**
   * @param {unknown} options
   * @param {string} name
   */
  #set(options, name) {
    this.#checkAlive();
    const { engine, scene } = this.#owner;
    const changes = readOptions(engine, this.#keys, options, name);
    const values = { ...this.#values, ...changes };
    for (const [word, key] of Object.entries(this.#keys)) {
      if (word in changes) {
        const edit = {
          engine,
          scene,
          node: this.#handle,
          values,
          name: read.memberName(name, word),
        };
        key.apply(edit, changes[word]);
      }
    }
    if (changes.rect) {
      engine.must("rect", "pel_node_set_rect", this.#handle, changes.rect);
    }
    // The engine has its own copies of pictures, so the caller's need not be kept alive.
    this.#values = { ...values, source: undefined, mask: undefined };
    this.#owner.needsLayout ||= this.type === "group" || !values.rect;
  }

  #checkAlive() {
    checkAlive(this.#owner);
    if (!this.#handle) {
      throw new Error("the node has been removed");
    }
  }

  #forget() {
    this.#owner.nodes.delete(this.#handle);
    this.#handle = 0;
    this.#children.forEach((child) => child.#forget());
  }
}
