<?xml version="1.0" encoding="UTF-8"?>
<protocol name="foreign_toplevel">
  <interface name="zwlr_foreign_toplevel_manager_v1" version="1">
    <event name="toplevel">
      <arg name="handle" type="new_id" interface="zwlr_foreign_toplevel_handle_v1"/>
    </event>
    <event name="finished"/>
  </interface>
  <interface name="zwlr_foreign_toplevel_handle_v1" version="1">
    <request name="set_maximized"/>
    <request name="unset_maximized"/>
    <request name="set_minimized"/>
    <request name="unset_minimized"/>
    <request name="activate"><arg name="seat" type="object" interface="wl_seat"/></request>
    <request name="close"/>
    <event name="title"><arg name="title" type="string"/></event>
    <event name="app_id"><arg name="app_id" type="string"/></event>
    <event name="output_enter"><arg name="output" type="object" interface="wl_output"/></event>
    <event name="output_leave"><arg name="output" type="object" interface="wl_output"/></event>
    <event name="state"><arg name="state" type="array"/></event>
    <event name="done"/>
    <event name="closed"/>
  </interface>
</protocol>
