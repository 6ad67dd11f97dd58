<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="speed_monitor" tests="18" failures="0" timestamp="2026-03-02T02:10:00Z">
  <testcase classname="speed_monitor" name="stops_at_310_mm_s_forward_empty"/>
  <testcase classname="speed_monitor" name="stops_at_310_mm_s_forward_half_laden"/>
  <testcase classname="speed_monitor" name="stops_at_310_mm_s_forward_laden"/>
  <testcase classname="speed_monitor" name="stops_at_310_mm_s_reverse_empty"/>
  <testcase classname="speed_monitor" name="stops_at_310_mm_s_reverse_half_laden"/>
  <testcase classname="speed_monitor" name="stops_at_310_mm_s_reverse_laden"/>
  <testcase classname="speed_monitor" name="stops_at_400_mm_s_forward_empty"/>
  <testcase classname="speed_monitor" name="stops_at_400_mm_s_forward_half_laden"/>
  <testcase classname="speed_monitor" name="stops_at_400_mm_s_forward_laden"/>
  <testcase classname="speed_monitor" name="stops_at_400_mm_s_reverse_empty"/>
  <testcase classname="speed_monitor" name="stops_at_400_mm_s_reverse_half_laden"/>
  <testcase classname="speed_monitor" name="stops_at_400_mm_s_reverse_laden"/>
  <testcase classname="speed_monitor" name="stops_at_600_mm_s_forward_empty"/>
  <testcase classname="speed_monitor" name="stops_at_600_mm_s_forward_half_laden"/>
  <testcase classname="speed_monitor" name="stops_at_600_mm_s_forward_laden"/>
  <testcase classname="speed_monitor" name="stops_at_600_mm_s_reverse_empty"/>
  <testcase classname="speed_monitor" name="stops_at_600_mm_s_reverse_half_laden"/>
  <testcase classname="speed_monitor" name="stops_at_600_mm_s_reverse_laden"/>
</testsuite>
