<?xml version="1.0" encoding="UTF-8"?>
<deft_ere doc_id="dam" source_type="multi_post">
  <entities>
    <entity id="ent-1" type="PER">
      <entity_mention id="m-1" noun_type="NAM" offset="203" length="5">
        <mention_text>otter</mention_text>
      </entity_mention>
    </entity>
    <entity id="ent-2" type="PER">
      <entity_mention id="m-2" noun_type="NAM" offset="270" length="4">
        <mention_text>José</mention_text>
      </entity_mention>
    </entity>
    <entity id="ent-3" type="PER">
      <entity_mention id="m-3" noun_type="NAM" offset="368" length="13">
        <mention_text>Ivan Petrenko</mention_text>
      </entity_mention>
    </entity>
    <entity id="ent-4" type="PER">
      <entity_mention id="m-4" noun_type="NAM" offset="318" length="9">
        <mention_text>the mayor</mention_text>
      </entity_mention>
    </entity>
  </entities>
  <relations>
    <relation id="r-1" type="personalsocial" subtype="business">
      <relation_mention id="relm-1" realis="true">
        <rel_arg1 entity_mention_id="m-3">Ivan Petrenko</rel_arg1>
        <rel_arg2 entity_mention_id="m-4">the mayor</rel_arg2>
      </relation_mention>
    </relation>
  </relations>
  <hoppers>
    <hopper id="h-1">
      <event_mention id="em-1" type="transaction" subtype="transfermoney" realis="actual">
        <trigger offset="291" length="6">bribed</trigger>
      </event_mention>
      <event_mention id="em-2" type="transaction" subtype="transfermoney" realis="actual">
        <trigger offset="342" length="7">bribery</trigger>
      </event_mention>
    </hopper>
  </hoppers>
</deft_ere>
