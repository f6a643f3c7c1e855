<!-- What every case may use: a key of each type, a condition, and a node with typed ports. -->
<root BTCPP_format="4">
  <TreeNodesModel>
    <SubTree ID="Main">
      <inout_port name="flag" type="bool"/>
      <inout_port name="byte" type="uint8"/>
      <inout_port name="int" type="int"/>
      <inout_port name="long" type="long"/>
      <inout_port name="float" type="float"/>
      <inout_port name="double" type="double"/>
      <inout_port name="text" type="string"/>
      <inout_port name="pose" type="Pose"/>
    </SubTree>
    <Condition ID="Is"/>
    <Action ID="Put">
      <input_port name="flag" type="bool"/>
      <input_port name="tiny" type="int8"/>
      <input_port name="byte" type="uint8"/>
      <input_port name="int" type="int"/>
      <input_port name="float" type="float"/>
      <input_port name="double" type="double"/>
      <input_port name="text" type="string"/>
      <input_port name="pose" type="Pose"/>
      <input_port name="ints" type="vector&lt;int>"/>
      <input_port name="texts" type="vector&lt;string>"/>
      <input_port name="poses" type="vector&lt;Pose>"/>
      <output_port name="out" type="int"/>
      <inout_port name="both" type="int"/>
    </Action>
  </TreeNodesModel>
</root>
