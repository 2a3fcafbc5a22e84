<?xml version="1.0" encoding="UTF-8"?>
<!-- No package installs wlroots' protocols. These files state only their names, numbers and
     signatures, as far as the shell and its tests use them. -->
<protocol name="wlr_layer_shell_unstable_v1">
  <interface name="zwlr_layer_shell_v1" version="1">
    <request name="get_layer_surface">
      <arg name="id" type="new_id" interface="zwlr_layer_surface_v1"/>
      <arg name="surface" type="object" interface="wl_surface"/>
      <arg name="output" type="object" interface="wl_output" allow-null="true"/>
      <arg name="layer" type="uint"/>
      <arg name="namespace" type="string"/>
    </request>
    <enum name="layer">
      <entry name="background" value="0"/>
      <entry name="bottom" value="1"/>
      <entry name="top" value="2"/>
      <entry name="overlay" value="3"/>
    </enum>
  </interface>
  <interface name="zwlr_layer_surface_v1" version="1">
    <request name="set_size"><arg name="width" type="uint"/><arg name="height" type="uint"/></request>
    <request name="set_anchor"><arg name="anchor" type="uint"/></request>
    <request name="set_exclusive_zone"><arg name="zone" type="int"/></request>
    <request name="set_margin">
      <arg name="top" type="int"/><arg name="right" type="int"/>
      <arg name="bottom" type="int"/><arg name="left" type="int"/>
    </request>
    <request name="set_keyboard_interactivity"><arg name="kind" type="uint"/></request>
    <request name="get_popup"><arg name="popup" type="object" interface="xdg_popup"/></request>
    <request name="ack_configure"><arg name="serial" type="uint"/></request>
    <request name="destroy" type="destructor"/>
    <event name="configure">
      <arg name="serial" type="uint"/><arg name="width" type="uint"/><arg name="height" type="uint"/>
    </event>
    <event name="closed"/>
    <enum name="keyboard_interactivity">
      <entry name="none" value="0"/>
      <entry name="exclusive" value="1"/>
      <entry name="on_demand" value="2"/>
    </enum>
    <enum name="error"><entry name="invalid_size" value="1"/></enum>
    <enum name="anchor" bitfield="true">
      <entry name="top" value="1"/>
      <entry name="bottom" value="2"/>
      <entry name="left" value="4"/>
      <entry name="right" value="8"/>
    </enum>
  </interface>
</protocol>
