<?xml version="1.0"?>
<testsuites>
  <testsuite name="toonbench on llvmpipe (LLVM 15.0.6, 256 bits), a software renderer" tests="2" failures="1" errors="0" skipped="0">
    <testcase classname="toon" name="toon/sphere" time="0.005310">
      <failure message="slower by 865.3% (435.9% to 2319.6%)">slower by 865.3% (435.9% to 2319.6%)</failure>
    </testcase>
    <testcase classname="ramp" name="ramp/sphere" time="0.000275" />
  </testsuite>
</testsuites>
