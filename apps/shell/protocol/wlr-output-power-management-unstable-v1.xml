<?xml version="1.0" encoding="UTF-8"?>
<protocol name="wlr_output_power_management_unstable_v1">
  <interface name="zwlr_output_power_manager_v1" version="1">
    <request name="get_output_power">
      <arg name="id" type="new_id" interface="zwlr_output_power_v1"/>
      <arg name="output" type="object" interface="wl_output"/>
    </request>
  </interface>
  <interface name="zwlr_output_power_v1" version="1">
    <request name="set_mode"><arg name="mode" type="uint"/></request>
    <request name="destroy" type="destructor"/>
    <event name="mode"><arg name="mode" type="uint"/></event>
    <event name="failed"/>
    <enum name="mode"><entry name="off" value="0"/><entry name="on" value="1"/></enum>
  </interface>
</protocol>
