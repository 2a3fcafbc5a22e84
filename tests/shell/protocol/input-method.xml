<?xml version="1.0" encoding="UTF-8"?>
<!-- No package installs these protocols. The files state only their names and signatures, as far
     as the tests use them. -->
<protocol name="input_method">
  <interface name="zwp_input_method_manager_v2" version="1">
    <request name="get_input_method">
      <arg name="seat" type="object" interface="wl_seat"/>
      <arg name="method" type="new_id" interface="zwp_input_method_v2"/>
    </request>
  </interface>
  <interface name="zwp_input_method_v2" version="1">
    <request name="commit_string"><arg name="text" type="string"/></request>
    <request name="set_preedit_string">
      <arg name="text" type="string"/><arg name="start" type="int"/><arg name="end" type="int"/>
    </request>
    <request name="delete_surrounding_text">
      <arg name="before" type="uint"/><arg name="after" type="uint"/>
    </request>
    <request name="commit"><arg name="serial" type="uint"/></request>
    <request name="get_input_popup_surface">
      <arg name="popup" type="new_id" interface="zwp_input_popup_surface_v2"/>
      <arg name="surface" type="object" interface="wl_surface"/>
    </request>
    <request name="grab_keyboard">
      <arg name="grab" type="new_id" interface="zwp_input_method_keyboard_grab_v2"/>
    </request>
    <event name="activate"/>
    <event name="deactivate"/>
    <event name="surrounding_text">
      <arg name="text" type="string"/><arg name="cursor" type="uint"/><arg name="anchor" type="uint"/>
    </event>
    <event name="text_change_cause"><arg name="cause" type="uint"/></event>
    <event name="content_type"><arg name="hint" type="uint"/><arg name="purpose" type="uint"/></event>
    <event name="done"/>
    <event name="unavailable"/>
  </interface>
  <interface name="zwp_input_popup_surface_v2" version="1">
    <event name="text_input_rectangle">
      <arg name="x" type="int"/><arg name="y" type="int"/>
      <arg name="width" type="int"/><arg name="height" type="int"/>
    </event>
  </interface>
  <interface name="zwp_input_method_keyboard_grab_v2" version="1">
    <event name="keymap">
      <arg name="format" type="uint"/><arg name="file" type="fd"/><arg name="size" type="uint"/>
    </event>
    <event name="key">
      <arg name="serial" type="uint"/><arg name="time" type="uint"/>
      <arg name="key" type="uint"/><arg name="state" type="uint"/>
    </event>
    <event name="modifiers">
      <arg name="serial" type="uint"/><arg name="held" type="uint"/><arg name="latched" type="uint"/>
      <arg name="locked" type="uint"/><arg name="group" type="uint"/>
    </event>
    <event name="repeat_info"><arg name="rate" type="int"/><arg name="delay" type="int"/></event>
  </interface>
</protocol>
