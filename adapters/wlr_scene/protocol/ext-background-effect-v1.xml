<?xml version="1.0" encoding="UTF-8"?>
<protocol name="ext_background_effect_v1">
  <interface name="ext_background_effect_manager_v1" version="1">
    <request name="destroy" type="destructor"/>
    <request name="get_background_effect">
      <arg name="id" type="new_id" interface="ext_background_effect_surface_v1"/>
      <arg name="surface" type="object" interface="wl_surface"/>
    </request>
    <event name="capabilities"><arg name="flags" type="uint" enum="capability"/></event>
    <enum name="error"><entry name="background_effect_exists" value="0"/></enum>
    <enum name="capability" bitfield="true"><entry name="blur" value="1"/></enum>
  </interface>
  <interface name="ext_background_effect_surface_v1" version="1">
    <request name="destroy" type="destructor"/>
    <request name="set_blur_region">
      <arg name="region" type="object" interface="wl_region" allow-null="true"/>
    </request>
    <enum name="error"><entry name="surface_destroyed" value="0"/></enum>
  </interface>
</protocol>
