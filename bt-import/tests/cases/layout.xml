<!-- Patrols the yard. -->
<root BTCPP_format="4">
  <BehaviorTree ID="Patrol" _description="Goes round until the battery is low.">
    <!-- =========== -->
    <ReactiveSequence name="rounds">
      <!-- This comment is too long for one line, so it is broken in front of the first word that does not fit any more. -->
      <ScriptCondition code="battery_level_in_percent > 20 && distance_to_the_dock_in_metres < 100 && !alarm"/>
      <Sequence>
        <Fallback><Inverter><Check/></Inverter><Check/><Check/></Fallback>
        <Fallback><Inverter><Check/></Inverter><Check/><AlwaysFailure/><AlwaysSuccess/></Fallback>
        <Inverter><Check name="clear"/></Inverter>
        <Inverter><!-- In front. --><Check/></Inverter>
        <Inverter><Check><!-- Inside. --></Check></Inverter>
        <Inverter><Check/><!-- Behind. --></Inverter>
        <Inverter name="Café"><Check/></Inverter>
        <Switch2 variable="{mode}" case_1="a" case_2="b"><Check/><Check/><Check/></Switch2>
        <Drive to="1;2" speed="{cruisingSpeed}" reached="{distance_to_the_dock_in_metres}" laps="{laps}"/>
        <Gate><Log what="{laps}" more="{laps}"/></Gate>
        <Log what="{where}" more="{where}"/>
        <Drive to="{where}" map="{unknown}"/>
        <!-- docs/a-word-that-is-longer-than-any-line/stays-whole/and-begins-the-first-line-of-its-comment.md -->
        <ForceSuccess><ForceFailure><WaitUntilTheGateOfTheYardIsOpenAgainAtLast/></ForceFailure></ForceSuccess>
        <AnnounceThatTheRoundIsOver/>
        <Sleep msec="{laps}"/>
        <SubTree ID="Dock" tries="3"/>
        <ReactiveFallback><Sleep msec="5"/><Check/></ReactiveFallback>
      </Sequence>
    </ReactiveSequence>
  </BehaviorTree>

  <!-- Comes home. -->
  <BehaviorTree ID="Dock">
    <Script code="tries -= 1; attempts_since_the_last_charge := tries + 1; attempts_in_all := tries + 2"/>
  </BehaviorTree>

  <TreeNodesModel>
    <Condition ID="Check"/>
    <Action ID="Drive">
      <input_port name="to" type="geometry::Pose">Where to go &amp; stop.</input_port>
      <input_port name="speed" type="float" default="0.5"/>
      <input_port name="frame" type="string" default="&quot;map&quot;"/>
      <input_port name="zone" type="Zone" default="yard"/>
      <input_port name="route" type="vector&lt;Waypoint>"/>
      <input_port name="map"/>
      <output_port name="reached" type="double"/>
      <inout_port name="laps" type="int"/>
    </Action>
  </TreeNodesModel>
</root>
