<?xml version="1.0" encoding="UTF-8"?>
<protocol name="virtual_pointer">
  <interface name="zwlr_virtual_pointer_manager_v1" version="1">
    <request name="create_virtual_pointer">
      <arg name="seat" type="object" interface="wl_seat" allow-null="true"/>
      <arg name="pointer" type="new_id" interface="zwlr_virtual_pointer_v1"/>
    </request>
  </interface>
  <interface name="zwlr_virtual_pointer_v1" version="1">
    <request name="motion">
      <arg name="time" type="uint"/><arg name="x" type="fixed"/><arg name="y" type="fixed"/>
    </request>
    <request name="motion_absolute">
      <arg name="time" type="uint"/><arg name="x" type="uint"/><arg name="y" type="uint"/>
      <arg name="width" type="uint"/><arg name="height" type="uint"/>
    </request>
    <request name="button">
      <arg name="time" type="uint"/><arg name="button" type="uint"/><arg name="state" type="uint"/>
    </request>
    <request name="axis">
      <arg name="time" type="uint"/><arg name="axis" type="uint"/><arg name="distance" type="fixed"/>
    </request>
    <request name="frame"/>
  </interface>
</protocol>
