<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="restart" tests="9" failures="1" timestamp="2026-03-02T02:25:00Z">
  <testcase classname="restart" name="ignores_move_after_isolation"/>
  <testcase classname="restart" name="ignores_move_after_battery_swap"/>
  <testcase classname="restart" name="ignores_move_after_brownout"/>
  <testcase classname="restart" name="ignores_lift_after_isolation"/>
  <testcase classname="restart" name="ignores_lift_after_battery_swap"/>
  <testcase classname="restart" name="ignores_lift_after_brownout"/>
  <testcase classname="restart" name="ignores_resume_after_isolation"/>
  <testcase classname="restart" name="ignores_resume_after_battery_swap"/>
  <testcase classname="restart" name="ignores_resume_after_brownout">
    <failure message="The truck moved 40 mm before it was reset."/>
  </testcase>
</testsuite>
