<?xml version="1.0" encoding="UTF-8"?>
<sacm:AssuranceCasePackage xmlns:sacm="http://www.omg.org/spec/SACM/20220301" xmlns:xmi="http://www.omg.org/spec/XMI/20131001" xmi:id="assurance_case">
  <name content="PT-14 driverless pallet truck (demo)"/>
  <taggedValue xmi:id="taggedValue_assurance_case">
    <key>
      <value content="casewright.annex.front-matter"/>
    </key>
    <content>
      <value content="{&quot;kind&quot;:&quot;front-matter&quot;,&quot;document_number&quot;:&quot;PT-14-SC-001&quot;,&quot;description&quot;:&quot;The PT-14 is a driverless truck that moves pallets between the docks and the racks of Hall B, in aisles that it shares with pickers. A laser scanner watches the floor ahead, and a separate circuit brakes the truck when anything enters its protective field.&quot;,&quot;scope&quot;:&quot;Harm to people from operating, charging and maintaining the truck in Hall B. Damage to goods, and use outdoors, are not covered.&quot;}"/>
    </content>
  </taggedValue>
  <taggedValue xmi:id="taggedValue_assurance_case_2">
    <key>
      <value content="casewright.annex.register.dea3ddc5bc5c5609"/>
    </key>
    <content>
      <value content="{&quot;kind&quot;:&quot;register&quot;,&quot;name&quot;:&quot;Hazard log&quot;,&quot;key&quot;:&quot;Hazard&quot;,&quot;columns&quot;:[&quot;Hazard&quot;,&quot;Description&quot;,&quot;Who is harmed&quot;,&quot;Band before controls&quot;,&quot;Band after controls&quot;]}"/>
    </content>
  </taggedValue>
  <taggedValue xmi:id="taggedValue_assurance_case_3">
    <key>
      <value content="casewright.annex.row.039bd2a6594ce76d"/>
    </key>
    <content>
      <value content="{&quot;kind&quot;:&quot;row&quot;,&quot;register&quot;:&quot;Hazard log&quot;,&quot;key&quot;:&quot;H3&quot;,&quot;cells&quot;:{&quot;Description&quot;:&quot;Crushing at a transfer station&quot;,&quot;Who is harmed&quot;:&quot;Pickers and maintainers&quot;,&quot;Band before controls&quot;:&quot;High&quot;,&quot;Band after controls&quot;:&quot;Low&quot;},&quot;place&quot;:2}"/>
    </content>
  </taggedValue>
  <taggedValue xmi:id="taggedValue_assurance_case_4">
    <key>
      <value content="casewright.annex.row.06c504691d2c721b"/>
    </key>
    <content>
      <value content="{&quot;kind&quot;:&quot;row&quot;,&quot;register&quot;:&quot;Hazard log&quot;,&quot;key&quot;:&quot;H6&quot;,&quot;cells&quot;:{&quot;Description&quot;:&quot;Tipping over on a ramp&quot;,&quot;Who is harmed&quot;:&quot;Pickers&quot;,&quot;Band before controls&quot;:&quot;Medium&quot;,&quot;Band after controls&quot;:&quot;Not yet assessed&quot;},&quot;place&quot;:5}"/>
    </content>
  </taggedValue>
  <taggedValue xmi:id="taggedValue_assurance_case_5">
    <key>
      <value content="casewright.annex.row.5197f90acd848f42"/>
    </key>
    <content>
      <value content="{&quot;kind&quot;:&quot;row&quot;,&quot;register&quot;:&quot;Hazard log&quot;,&quot;key&quot;:&quot;H2&quot;,&quot;cells&quot;:{&quot;Description&quot;:&quot;Falling load&quot;,&quot;Who is harmed&quot;:&quot;Pickers&quot;,&quot;Band before controls&quot;:&quot;Medium&quot;,&quot;Band after controls&quot;:&quot;Low&quot;},&quot;place&quot;:1}"/>
    </content>
  </taggedValue>
  <taggedValue xmi:id="taggedValue_assurance_case_6">
    <key>
      <value content="casewright.annex.row.802f777e8a2537b8"/>
    </key>
    <content>
      <value content="{&quot;kind&quot;:&quot;row&quot;,&quot;register&quot;:&quot;Hazard log&quot;,&quot;key&quot;:&quot;H4&quot;,&quot;cells&quot;:{&quot;Description&quot;:&quot;Battery fire&quot;,&quot;Who is harmed&quot;:&quot;Everyone in the hall&quot;,&quot;Band before controls&quot;:&quot;Medium&quot;,&quot;Band after controls&quot;:&quot;Not yet assessed&quot;},&quot;place&quot;:3}"/>
    </content>
  </taggedValue>
  <taggedValue xmi:id="taggedValue_assurance_case_7">
    <key>
      <value content="casewright.annex.row.b7d0dbfc22929b67"/>
    </key>
    <content>
      <value content="{&quot;kind&quot;:&quot;row&quot;,&quot;register&quot;:&quot;Hazard log&quot;,&quot;key&quot;:&quot;H1&quot;,&quot;cells&quot;:{&quot;Description&quot;:&quot;Collision with a person&quot;,&quot;Who is harmed&quot;:&quot;Pickers&quot;,&quot;Band before controls&quot;:&quot;High&quot;,&quot;Band after controls&quot;:&quot;Medium&quot;}}"/>
    </content>
  </taggedValue>
  <taggedValue xmi:id="taggedValue_assurance_case_8">
    <key>
      <value content="casewright.annex.row.b8c934cb779699a9"/>
    </key>
    <content>
      <value content="{&quot;kind&quot;:&quot;row&quot;,&quot;register&quot;:&quot;Hazard log&quot;,&quot;key&quot;:&quot;H5&quot;,&quot;cells&quot;:{&quot;Description&quot;:&quot;Unexpected start during maintenance&quot;,&quot;Who is harmed&quot;:&quot;Maintainers&quot;,&quot;Band before controls&quot;:&quot;High&quot;,&quot;Band after controls&quot;:&quot;Low&quot;},&quot;place&quot;:4}"/>
    </content>
  </taggedValue>
  <argumentPackage xmi:id="M1">
    <name content="Truck in operation"/>
    <argumentElement xmi:type="sacm:Claim" xmi:id="G1">
      <name lang="en" content="G1"/>
      <description xmi:id="description_G1">
        <content>
          <value lang="en" content="The residual risk to people from the PT-14 driverless pallet truck meets the site risk criteria when it operates in Hall B."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArtifactReference" xmi:id="C1">
      <name lang="en" content="C1"/>
      <description xmi:id="description_C1">
        <content>
          <value lang="en" content="PT-14: a driverless pallet truck with a rated load of 1,400 kg and a top speed of 1.8 m/s, at hardware revision C and software release 4.2."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArtifactReference" xmi:id="C2">
      <name lang="en" content="C2"/>
      <description xmi:id="description_C2">
        <content>
          <value lang="en" content="Hall B: indoors, on dry level concrete, between 5 and 35 °C. Trucks share the aisles with pickers on foot, as laid out in site plan SP-B revision 6."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArtifactReference" xmi:id="C3">
      <name lang="en" content="C3"/>
      <description xmi:id="description_C3">
        <content>
          <value lang="en" content="Site risk criteria RC-1 revision 2: no hazard remains in the high band, and each hazard in the medium band has a recorded decision on further reduction."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArgumentReasoning" xmi:id="S1">
      <name lang="en" content="S1"/>
      <description xmi:id="description_S1">
        <content>
          <value lang="en" content="Argue over each hazard in the hazard log, and over keeping the controls effective in service."/>
        </content>
      </description>
      <taggedValue xmi:id="taggedValue_S1">
        <key>
          <value content="casewright.arguesOver"/>
        </key>
        <content>
          <value content="[&quot;Hazard log&quot;]"/>
        </content>
      </taggedValue>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArtifactReference" xmi:id="C4">
      <name lang="en" content="C4"/>
      <description xmi:id="description_C4">
        <content>
          <value lang="en" content="Hazard log HL-14 revision 9: H1 collision with a person, H2 falling load, H3 crushing at a transfer station, H4 battery fire, H5 unexpected start during maintenance, H6 tipping over on a ramp."/>
        </content>
      </description>
      <taggedValue xmi:id="taggedValue_C4">
        <key>
          <value content="casewright.evidence.location"/>
        </key>
        <content>
          <value content="evidence/HL-14.csv"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_C4_2">
        <key>
          <value content="casewright.evidence.digest"/>
        </key>
        <content>
          <value content="sha256:5039df41a7872484acd45bfa28d8d3a63355f7fe68e20c261fece42d8b111b9f"/>
        </content>
      </taggedValue>
    </argumentElement>
    <argumentElement xmi:type="sacm:Claim" xmi:id="G2">
      <name lang="en" content="G2"/>
      <description xmi:id="description_G2">
        <content>
          <value lang="en" content="The hazard log covers each reasonably foreseeable way in which the truck can injure a person in Hall B."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArtifactReference" xmi:id="Sn1">
      <name lang="en" content="Sn1"/>
      <description xmi:id="description_Sn1">
        <content>
          <value lang="en" content="Hazard study HS-14 revision 3, section 4: guide-word analysis of 11 operating modes, with pickers and maintainers taking part."/>
        </content>
      </description>
      <taggedValue xmi:id="taggedValue_Sn1">
        <key>
          <value content="casewright.evidence.location"/>
        </key>
        <content>
          <value content="evidence/reports/HS-14.pdf"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn1_2">
        <key>
          <value content="casewright.evidence.version"/>
        </key>
        <content>
          <value content="3"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn1_3">
        <key>
          <value content="casewright.evidence.owner"/>
        </key>
        <content>
          <value content="Safety engineering"/>
        </content>
      </taggedValue>
    </argumentElement>
    <argumentElement xmi:type="sacm:Claim" xmi:id="G3">
      <name lang="en" content="G3"/>
      <description xmi:id="description_G3">
        <content>
          <value lang="en" content="H1: the truck stops before it strikes a person in its path."/>
        </content>
      </description>
      <taggedValue xmi:id="taggedValue_G3">
        <key>
          <value content="casewright.traces"/>
        </key>
        <content>
          <value content="[[&quot;Hazard log&quot;,&quot;H1&quot;]]"/>
        </content>
      </taggedValue>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArgumentReasoning" xmi:id="S2">
      <name lang="en" content="S2"/>
      <description xmi:id="description_S2">
        <content>
          <value lang="en" content="Argue over the chain from detecting a person to standstill."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:Claim" xmi:id="J1" assertionDeclaration="axiomatic">
      <name lang="en" content="J1"/>
      <description xmi:id="description_J1">
        <content>
          <value lang="en" content="A collision needs a missed detection, a lost stop demand or too long a stop. Fault tree FT-1 revision 4 has no other branch."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:Claim" xmi:id="A1" assertionDeclaration="assumed">
      <name lang="en" content="A1"/>
      <description xmi:id="description_A1">
        <content>
          <value lang="en" content="People approach the truck from where the scanners can see them, rather than stepping out from cover inside its stopping distance."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:Claim" xmi:id="J2" assertionDeclaration="axiomatic">
      <name lang="en" content="J2"/>
      <description xmi:id="description_J2">
        <content>
          <value lang="en" content="The assumption about approach holds in Hall B: barriers at the rack ends keep pickers in the scanners' view for 3 m before they cross a route."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:Claim" xmi:id="G4" assertionDeclaration="asCited" isCitation="true" citedElement="G20">
      <name lang="en" content="G4"/>
    </argumentElement>
    <argumentElement xmi:type="sacm:Claim" xmi:id="G5">
      <name lang="en" content="G5"/>
      <description xmi:id="description_G5">
        <content>
          <value lang="en" content="A stop demand removes drive torque with a dangerous failure rate below 1e-6 per hour."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArtifactReference" xmi:id="Sn2">
      <name lang="en" content="Sn2"/>
      <description xmi:id="description_Sn2">
        <content>
          <value lang="en" content="Reliability calculation RC-22 revision 2, table 5: category 3 stop circuit, performance level d."/>
        </content>
      </description>
      <taggedValue xmi:id="taggedValue_Sn2">
        <key>
          <value content="casewright.evidence.location"/>
        </key>
        <content>
          <value content="evidence/reports/RC-22.pdf"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn2_2">
        <key>
          <value content="casewright.evidence.version"/>
        </key>
        <content>
          <value content="2"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn2_3">
        <key>
          <value content="casewright.evidence.owner"/>
        </key>
        <content>
          <value content="Controls engineering"/>
        </content>
      </taggedValue>
    </argumentElement>
    <argumentElement xmi:type="sacm:Claim" xmi:id="G6">
      <name lang="en" content="G6"/>
      <description xmi:id="description_G6">
        <content>
          <value lang="en" content="At rated load and top speed, the truck stops within 1.5 m of a stop demand on a dry floor."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArtifactReference" xmi:id="Sn3">
      <name lang="en" content="Sn3"/>
      <description xmi:id="description_Sn3">
        <content>
          <value lang="en" content="Brake test report TR-31 revision 2, table 3: 60 laden stops on dry concrete, the longest 1.32 m."/>
        </content>
      </description>
      <taggedValue xmi:id="taggedValue_Sn3">
        <key>
          <value content="casewright.evidence.location"/>
        </key>
        <content>
          <value content="evidence/reports/TR-31.pdf"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn3_2">
        <key>
          <value content="casewright.evidence.version"/>
        </key>
        <content>
          <value content="2"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn3_3">
        <key>
          <value content="casewright.evidence.owner"/>
        </key>
        <content>
          <value content="Vehicle test"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn3_4">
        <key>
          <value content="casewright.evidence.digest"/>
        </key>
        <content>
          <value content="sha256:cd55d2134ed39f6e0dd20c7d2284b361f046eaafa644d2baaa7cbb1729e2d848"/>
        </content>
      </taggedValue>
    </argumentElement>
    <argumentElement xmi:type="sacm:Claim" xmi:id="G7">
      <name lang="en" content="G7"/>
      <description xmi:id="description_G7">
        <content>
          <value lang="en" content="H2: the load stays on the forks during travel, including an emergency stop."/>
        </content>
      </description>
      <taggedValue xmi:id="taggedValue_G7">
        <key>
          <value content="casewright.traces"/>
        </key>
        <content>
          <value content="[[&quot;Hazard log&quot;,&quot;H2&quot;]]"/>
        </content>
      </taggedValue>
    </argumentElement>
    <argumentElement xmi:type="sacm:Claim" xmi:id="A2" assertionDeclaration="assumed">
      <name lang="en" content="A2"/>
      <description xmi:id="description_A2">
        <content>
          <value lang="en" content="Each pallet is stretch-wrapped before release, under packing instruction PI-3 revision 5."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:Claim" xmi:id="J3" assertionDeclaration="axiomatic">
      <name lang="en" content="J3"/>
      <description xmi:id="description_J3">
        <content>
          <value lang="en" content="The assumption about wrapping is enforced: the conveyor releases a pallet only after the wrapper has signalled a full cycle."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArtifactReference" xmi:id="Sn4">
      <name lang="en" content="Sn4"/>
      <description xmi:id="description_Sn4">
        <content>
          <value lang="en" content="Load retention test TR-33 revision 1, section 5: 30 emergency stops with a 1.8 m stack, the largest shift 22 mm."/>
        </content>
      </description>
      <taggedValue xmi:id="taggedValue_Sn4">
        <key>
          <value content="casewright.evidence.location"/>
        </key>
        <content>
          <value content="evidence/reports/TR-33.pdf"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn4_2">
        <key>
          <value content="casewright.evidence.version"/>
        </key>
        <content>
          <value content="1"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn4_3">
        <key>
          <value content="casewright.evidence.owner"/>
        </key>
        <content>
          <value content="Vehicle test"/>
        </content>
      </taggedValue>
    </argumentElement>
    <argumentElement xmi:type="sacm:Claim" xmi:id="G8">
      <name lang="en" content="G8"/>
      <description xmi:id="description_G8">
        <content>
          <value lang="en" content="H3: a person at a transfer station is not crushed between the truck and fixed equipment."/>
        </content>
      </description>
      <taggedValue xmi:id="taggedValue_G8">
        <key>
          <value content="casewright.traces"/>
        </key>
        <content>
          <value content="[[&quot;Hazard log&quot;,&quot;H3&quot;]]"/>
        </content>
      </taggedValue>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArgumentReasoning" xmi:id="S3">
      <name lang="en" content="S3"/>
      <description xmi:id="description_S3">
        <content>
          <value lang="en" content="Argue over the measures that apply while personnel detection is muted for docking."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArtifactReference" xmi:id="C5">
      <name lang="en" content="C5"/>
      <description xmi:id="description_C5">
        <content>
          <value lang="en" content="Muting starts 180 mm from the conveyor and ends when the truck reverses out."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:Claim" xmi:id="G9">
      <name lang="en" content="G9"/>
      <description xmi:id="description_G9">
        <content>
          <value lang="en" content="The truck moves at no more than 0.3 m/s while detection is muted."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArtifactReference" xmi:id="Sn5">
      <name lang="en" content="Sn5"/>
      <description xmi:id="description_Sn5">
        <content>
          <value lang="en" content="Speed monitor test TR-35 revision 2, cases 1 to 18: each injected overspeed caused a stop."/>
        </content>
      </description>
      <taggedValue xmi:id="taggedValue_Sn5">
        <key>
          <value content="casewright.evidence.location"/>
        </key>
        <content>
          <value content="evidence/reports/TR-35.xml"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn5_2">
        <key>
          <value content="casewright.evidence.version"/>
        </key>
        <content>
          <value content="2"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn5_3">
        <key>
          <value content="casewright.evidence.owner"/>
        </key>
        <content>
          <value content="Controls engineering"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn5_4">
        <key>
          <value content="casewright.evidence.digest"/>
        </key>
        <content>
          <value content="sha256:e99a57fa33ffb96eb922ec6ff326bc4983957b0a9aaa1c80357134d789d230d7"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn5_5">
        <key>
          <value content="casewright.evidence.criterion"/>
        </key>
        <content>
          <value content="junit:speed_monitor.*"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn5_6">
        <key>
          <value content="casewright.evidence.result"/>
        </key>
        <content>
          <value content="passed"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn5_7">
        <key>
          <value content="casewright.evidence.summary"/>
        </key>
        <content>
          <value content="18 passed"/>
        </content>
      </taggedValue>
    </argumentElement>
    <argumentElement xmi:type="sacm:Claim" xmi:id="G10">
      <name lang="en" content="G10"/>
      <description xmi:id="description_G10">
        <content>
          <value lang="en" content="Each transfer station leaves an escape gap of at least 500 mm beside the truck."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArtifactReference" xmi:id="Sn6">
      <name lang="en" content="Sn6"/>
      <description xmi:id="description_Sn6">
        <content>
          <value lang="en" content="Site survey SS-B revision 4, sheet 2: the narrowest gap at the six stations is 560 mm."/>
        </content>
      </description>
      <taggedValue xmi:id="taggedValue_Sn6">
        <key>
          <value content="casewright.evidence.location"/>
        </key>
        <content>
          <value content="evidence/surveys/SS-B.png"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn6_2">
        <key>
          <value content="casewright.evidence.version"/>
        </key>
        <content>
          <value content="4"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn6_3">
        <key>
          <value content="casewright.evidence.owner"/>
        </key>
        <content>
          <value content="Site engineering"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn6_4">
        <key>
          <value content="casewright.evidence.valid_until"/>
        </key>
        <content>
          <value content="2036-03-31"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn6_5">
        <key>
          <value content="casewright.evidence.digest"/>
        </key>
        <content>
          <value content="sha256:cc1fe98f81d6e603c655a0bff65347ad173b952a80668207ae250d522388a232"/>
        </content>
      </taggedValue>
    </argumentElement>
    <argumentElement xmi:type="sacm:Claim" xmi:id="G11" assertionDeclaration="needsSupport">
      <name lang="en" content="G11"/>
      <description xmi:id="description_G11">
        <content>
          <value lang="en" content="H4: thermal runaway of one battery cell does not spread beyond the pack."/>
        </content>
      </description>
      <taggedValue xmi:id="taggedValue_G11">
        <key>
          <value content="casewright.traces"/>
        </key>
        <content>
          <value content="[[&quot;Hazard log&quot;,&quot;H4&quot;]]"/>
        </content>
      </taggedValue>
    </argumentElement>
    <argumentElement xmi:type="sacm:Claim" xmi:id="G14">
      <name lang="en" content="G14"/>
      <description xmi:id="description_G14">
        <content>
          <value lang="en" content="H5: the truck does not move while a maintainer works on it."/>
        </content>
      </description>
      <taggedValue xmi:id="taggedValue_G14">
        <key>
          <value content="casewright.traces"/>
        </key>
        <content>
          <value content="[[&quot;Hazard log&quot;,&quot;H5&quot;]]"/>
        </content>
      </taggedValue>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArgumentReasoning" xmi:id="S6">
      <name lang="en" content="S6"/>
      <description xmi:id="description_S6">
        <content>
          <value lang="en" content="Argue over isolation, and over the restart that follows it."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:Claim" xmi:id="G15">
      <name lang="en" content="G15"/>
      <description xmi:id="description_G15">
        <content>
          <value lang="en" content="The locked battery isolator removes power from the drive and lift circuits."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArtifactReference" xmi:id="Sn14">
      <name lang="en" content="Sn14"/>
      <description xmi:id="description_Sn14">
        <content>
          <value lang="en" content="Isolation test TR-37 revision 1, table 1: no terminal above 5 V ten seconds after isolation."/>
        </content>
      </description>
      <taggedValue xmi:id="taggedValue_Sn14">
        <key>
          <value content="casewright.evidence.location"/>
        </key>
        <content>
          <value content="evidence/reports/TR-37.pdf"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn14_2">
        <key>
          <value content="casewright.evidence.version"/>
        </key>
        <content>
          <value content="1"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn14_3">
        <key>
          <value content="casewright.evidence.owner"/>
        </key>
        <content>
          <value content="Controls engineering"/>
        </content>
      </taggedValue>
    </argumentElement>
    <argumentElement xmi:type="sacm:Claim" xmi:id="G16">
      <name lang="en" content="G16"/>
      <description xmi:id="description_G16">
        <content>
          <value lang="en" content="After power returns, the truck stays still until a maintainer resets it at its own panel."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArtifactReference" xmi:id="Sn15">
      <name lang="en" content="Sn15"/>
      <description xmi:id="description_Sn15">
        <content>
          <value lang="en" content="Restart test TR-38 revision 2, cases 1 to 9: fleet commands sent before the reset."/>
        </content>
      </description>
      <taggedValue xmi:id="taggedValue_Sn15">
        <key>
          <value content="casewright.evidence.location"/>
        </key>
        <content>
          <value content="evidence/reports/TR-38.xml"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn15_2">
        <key>
          <value content="casewright.evidence.version"/>
        </key>
        <content>
          <value content="2"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn15_3">
        <key>
          <value content="casewright.evidence.owner"/>
        </key>
        <content>
          <value content="Controls engineering"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn15_4">
        <key>
          <value content="casewright.evidence.digest"/>
        </key>
        <content>
          <value content="sha256:7c620e4135cb3aa27a07b531de3a0707261a414c1bbcb04fa394f800094d0240"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn15_5">
        <key>
          <value content="casewright.evidence.criterion"/>
        </key>
        <content>
          <value content="junit:restart.*"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn15_6">
        <key>
          <value content="casewright.evidence.result"/>
        </key>
        <content>
          <value content="failed"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn15_7">
        <key>
          <value content="casewright.evidence.summary"/>
        </key>
        <content>
          <value content="1 of 9 failed: ignores_resume_after_brownout"/>
        </content>
      </taggedValue>
    </argumentElement>
    <argumentElement xmi:type="sacm:Claim" xmi:id="G12" assertionDeclaration="asCited" isCitation="true" citedElement="G30">
      <name lang="en" content="G12"/>
    </argumentElement>
    <argumentElement xmi:type="sacm:Claim" xmi:id="G13">
      <name lang="en" content="G13"/>
      <description xmi:id="description_G13">
        <content>
          <value lang="en" content="Rain blown through dock door 3 wets the floor of aisle 1, where the stopping distance has not been measured."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArtifactReference" xmi:id="Sn13">
      <name lang="en" content="Sn13"/>
      <description xmi:id="description_Sn13">
        <content>
          <value lang="en" content="Near-miss report NM-112 revision 1, section 2: a laden truck overran its stop by 0.4 m beside dock door 3."/>
        </content>
      </description>
      <taggedValue xmi:id="taggedValue_Sn13">
        <key>
          <value content="casewright.evidence.location"/>
        </key>
        <content>
          <value content="evidence/incidents/NM-112.pdf"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn13_2">
        <key>
          <value content="casewright.evidence.version"/>
        </key>
        <content>
          <value content="1"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn13_3">
        <key>
          <value content="casewright.evidence.owner"/>
        </key>
        <content>
          <value content="Site operations"/>
        </content>
      </taggedValue>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArtifactReference" xmi:id="Sn16">
      <name lang="en" content="Sn16"/>
      <description xmi:id="description_Sn16">
        <content>
          <value lang="en" content="Drum pallet test TR-46 revision 1, section 4: a wrapped pallet of drums slid off the forks in 2 of 10 emergency stops."/>
        </content>
      </description>
      <taggedValue xmi:id="taggedValue_Sn16">
        <key>
          <value content="casewright.evidence.location"/>
        </key>
        <content>
          <value content="evidence/reports/TR-46.pdf"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn16_2">
        <key>
          <value content="casewright.evidence.version"/>
        </key>
        <content>
          <value content="1"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn16_3">
        <key>
          <value content="casewright.evidence.owner"/>
        </key>
        <content>
          <value content="Vehicle test"/>
        </content>
      </taggedValue>
    </argumentElement>
    <argumentElement xmi:type="sacm:AssertedContext" xmi:id="context_C1" source="C1" target="G1"/>
    <argumentElement xmi:type="sacm:AssertedContext" xmi:id="context_C2" source="C2" target="G1"/>
    <argumentElement xmi:type="sacm:AssertedContext" xmi:id="context_C3" source="C3" target="G1"/>
    <argumentElement xmi:type="sacm:AssertedInference" xmi:id="inference_S1" source="G2 G3 G7 G8 G11 G14 G12" target="G1" reasoning="S1"/>
    <argumentElement xmi:type="sacm:AssertedEvidence" xmi:id="evidence_Sn1" source="Sn1" target="G2"/>
    <argumentElement xmi:type="sacm:AssertedInference" xmi:id="challenge_G13" isCounter="true" source="G13" target="G3"/>
    <argumentElement xmi:type="sacm:AssertedInference" xmi:id="inference_S2" source="G4 G5 G6" target="G3" reasoning="S2"/>
    <argumentElement xmi:type="sacm:AssertedEvidence" xmi:id="evidence_Sn2" source="Sn2" target="G5"/>
    <argumentElement xmi:type="sacm:AssertedEvidence" xmi:id="evidence_Sn3" source="Sn3" target="G6"/>
    <argumentElement xmi:type="sacm:AssertedContext" xmi:id="context_A2" source="A2" target="G7"/>
    <argumentElement xmi:type="sacm:AssertedContext" xmi:id="context_J3" source="J3" target="G7"/>
    <argumentElement xmi:type="sacm:AssertedEvidence" xmi:id="evidence_Sn4" source="Sn4" target="G7"/>
    <argumentElement xmi:type="sacm:AssertedEvidence" xmi:id="challenge_Sn16" isCounter="true" source="Sn16" target="G7">
      <taggedValue xmi:id="taggedValue_challenge_Sn16">
        <key>
          <value content="casewright.state"/>
        </key>
        <content>
          <value content="upheld"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_challenge_Sn16_2">
        <key>
          <value content="casewright.reason"/>
        </key>
        <content>
          <value content="Hall B ships drums each week, and the load retention test used cartons alone."/>
        </content>
      </taggedValue>
    </argumentElement>
    <argumentElement xmi:type="sacm:AssertedInference" xmi:id="inference_S3" source="G9 G10" target="G8" reasoning="S3"/>
    <argumentElement xmi:type="sacm:AssertedEvidence" xmi:id="evidence_Sn5" source="Sn5" target="G9"/>
    <argumentElement xmi:type="sacm:AssertedEvidence" xmi:id="evidence_Sn6" source="Sn6" target="G10"/>
    <argumentElement xmi:type="sacm:AssertedInference" xmi:id="inference_S6" source="G15 G16" target="G14" reasoning="S6"/>
    <argumentElement xmi:type="sacm:AssertedEvidence" xmi:id="evidence_Sn14" source="Sn14" target="G15"/>
    <argumentElement xmi:type="sacm:AssertedEvidence" xmi:id="evidence_Sn15" source="Sn15" target="G16"/>
    <argumentElement xmi:type="sacm:AssertedEvidence" xmi:id="evidence_Sn13" source="Sn13" target="G13"/>
    <argumentElement xmi:type="sacm:AssertedContext" xmi:id="context_C4" source="C4" target="S1"/>
    <argumentElement xmi:type="sacm:AssertedContext" xmi:id="context_J1" source="J1" target="S2"/>
    <argumentElement xmi:type="sacm:AssertedContext" xmi:id="context_A1" source="A1" target="S2"/>
    <argumentElement xmi:type="sacm:AssertedContext" xmi:id="context_J2" source="J2" target="S2"/>
    <argumentElement xmi:type="sacm:AssertedContext" xmi:id="context_C5" source="C5" target="S3"/>
  </argumentPackage>
  <argumentPackage xmi:id="M2">
    <name content="Personnel detection"/>
    <argumentElement xmi:type="sacm:Claim" xmi:id="G20">
      <name lang="en" content="G20"/>
      <description xmi:id="description_G20">
        <content>
          <value lang="en" content="The truck demands a stop within 120 ms of a person entering its protective field."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArtifactReference" xmi:id="C6">
      <name lang="en" content="C6"/>
      <description xmi:id="description_C6">
        <content>
          <value lang="en" content="Two safety laser scanners, front and rear, scan a plane 150 mm above the floor."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArgumentReasoning" xmi:id="S4">
      <name lang="en" content="S4"/>
      <description xmi:id="description_S4">
        <content>
          <value lang="en" content="Argue over the size of the field, what the scanners can see, and their response to faults."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:Claim" xmi:id="G21">
      <name lang="en" content="G21"/>
      <description xmi:id="description_G21">
        <content>
          <value lang="en" content="In each speed band, the protective field extends at least 200 mm beyond the distance from first detection to standstill."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArtifactReference" xmi:id="Sn7">
      <name lang="en" content="Sn7"/>
      <description xmi:id="description_Sn7">
        <content>
          <value lang="en" content="Field validation TR-40 revision 3, table 2: measured field boundaries for the five speed bands."/>
        </content>
      </description>
      <taggedValue xmi:id="taggedValue_Sn7">
        <key>
          <value content="casewright.evidence.location"/>
        </key>
        <content>
          <value content="evidence/reports/TR-40.pdf"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn7_2">
        <key>
          <value content="casewright.evidence.version"/>
        </key>
        <content>
          <value content="3"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn7_3">
        <key>
          <value content="casewright.evidence.owner"/>
        </key>
        <content>
          <value content="Vehicle test"/>
        </content>
      </taggedValue>
    </argumentElement>
    <argumentElement xmi:type="sacm:Claim" xmi:id="G22">
      <name lang="en" content="G22"/>
      <description xmi:id="description_G22">
        <content>
          <value lang="en" content="The scanners detect a standing or lying person anywhere in the protective field."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArtifactReference" xmi:id="C7">
      <name lang="en" content="C7"/>
      <description xmi:id="description_C7">
        <content>
          <value lang="en" content="Test pieces: an upright cylinder of 70 mm diameter for a leg, and a horizontal one of 200 mm for a body, both matt black."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArtifactReference" xmi:id="Sn8">
      <name lang="en" content="Sn8"/>
      <description xmi:id="description_Sn8">
        <content>
          <value lang="en" content="Detection test TR-41 revision 2, section 6: 540 of 540 approaches detected, the slowest in 104 ms."/>
        </content>
      </description>
      <taggedValue xmi:id="taggedValue_Sn8">
        <key>
          <value content="casewright.evidence.location"/>
        </key>
        <content>
          <value content="evidence/reports/TR-41.json"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn8_2">
        <key>
          <value content="casewright.evidence.version"/>
        </key>
        <content>
          <value content="2"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn8_3">
        <key>
          <value content="casewright.evidence.owner"/>
        </key>
        <content>
          <value content="Vehicle test"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn8_4">
        <key>
          <value content="casewright.evidence.digest"/>
        </key>
        <content>
          <value content="sha256:7e4f76e897ad23d691f7d291668b6336df90e01980677ff93d70a6b94645378b"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn8_5">
        <key>
          <value content="casewright.evidence.criterion"/>
        </key>
        <content>
          <value content="json:/response_ms/slowest &lt;= 120"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn8_6">
        <key>
          <value content="casewright.evidence.result"/>
        </key>
        <content>
          <value content="passed"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn8_7">
        <key>
          <value content="casewright.evidence.summary"/>
        </key>
        <content>
          <value content="/response_ms/slowest is 104, and must be &lt;= 120"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn8_8">
        <key>
          <value content="casewright.evidence.metric"/>
        </key>
        <content>
          <value content="104"/>
        </content>
      </taggedValue>
    </argumentElement>
    <argumentElement xmi:type="sacm:Claim" xmi:id="G23">
      <name lang="en" content="G23"/>
      <description xmi:id="description_G23">
        <content>
          <value lang="en" content="A scanner fault or a soiled window causes a stop demand within 120 ms."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArtifactReference" xmi:id="Sn9">
      <name lang="en" content="Sn9"/>
      <description xmi:id="description_Sn9">
        <content>
          <value lang="en" content="Fault injection report TR-42 revision 1, table 4: 46 faults, each followed by a stop demand."/>
        </content>
      </description>
      <taggedValue xmi:id="taggedValue_Sn9">
        <key>
          <value content="casewright.evidence.location"/>
        </key>
        <content>
          <value content="evidence/reports/TR-42.pdf"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn9_2">
        <key>
          <value content="casewright.evidence.version"/>
        </key>
        <content>
          <value content="1"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn9_3">
        <key>
          <value content="casewright.evidence.owner"/>
        </key>
        <content>
          <value content="Controls engineering"/>
        </content>
      </taggedValue>
    </argumentElement>
    <argumentElement xmi:type="sacm:AssertedContext" xmi:id="context_C6" source="C6" target="G20"/>
    <argumentElement xmi:type="sacm:AssertedInference" xmi:id="inference_S4" source="G21 G22 G23" target="G20" reasoning="S4"/>
    <argumentElement xmi:type="sacm:AssertedEvidence" xmi:id="evidence_Sn7" source="Sn7" target="G21"/>
    <argumentElement xmi:type="sacm:AssertedContext" xmi:id="context_C7" source="C7" target="G22"/>
    <argumentElement xmi:type="sacm:AssertedEvidence" xmi:id="evidence_Sn8" source="Sn8" target="G22"/>
    <argumentElement xmi:type="sacm:AssertedEvidence" xmi:id="evidence_Sn9" source="Sn9" target="G23"/>
  </argumentPackage>
  <argumentPackage xmi:id="M3">
    <name content="Safety in service"/>
    <argumentElement xmi:type="sacm:Claim" xmi:id="G30">
      <name lang="en" content="G30"/>
      <description xmi:id="description_G30">
        <content>
          <value lang="en" content="The risk controls stay effective throughout the truck's service in Hall B."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArtifactReference" xmi:id="C8">
      <name lang="en" content="C8"/>
      <description xmi:id="description_C8">
        <content>
          <value lang="en" content="Effective means that the limits claimed for H1 to H5 still hold, over a service life of eight years."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArgumentReasoning" xmi:id="S5">
      <name lang="en" content="S5"/>
      <description xmi:id="description_S5">
        <content>
          <value lang="en" content="Argue over the things that change after commissioning: the truck, the site and the people."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:Claim" xmi:id="G31">
      <name lang="en" content="G31"/>
      <description xmi:id="description_G31">
        <content>
          <value lang="en" content="Brake wear is found before the stopping distance exceeds 1.5 m."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArtifactReference" xmi:id="Sn10">
      <name lang="en" content="Sn10"/>
      <description xmi:id="description_Sn10">
        <content>
          <value lang="en" content="Wear study WS-2 revision 1, figure 3: stopping distance grows by at most 30 mm between monthly brake checks."/>
        </content>
      </description>
      <taggedValue xmi:id="taggedValue_Sn10">
        <key>
          <value content="casewright.evidence.location"/>
        </key>
        <content>
          <value content="evidence/reports/WS-2.pdf"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn10_2">
        <key>
          <value content="casewright.evidence.version"/>
        </key>
        <content>
          <value content="1"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn10_3">
        <key>
          <value content="casewright.evidence.owner"/>
        </key>
        <content>
          <value content="Maintenance"/>
        </content>
      </taggedValue>
    </argumentElement>
    <argumentElement xmi:type="sacm:Claim" xmi:id="G32">
      <name lang="en" content="G32"/>
      <description xmi:id="description_G32">
        <content>
          <value lang="en" content="A change of route or software takes effect only after the site safety engineer approves it."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArtifactReference" xmi:id="Sn11">
      <name lang="en" content="Sn11"/>
      <description xmi:id="description_Sn11">
        <content>
          <value lang="en" content="Change audit AU-7 revision 1, section 3: each of 23 sampled changes was approved before release."/>
        </content>
      </description>
      <taggedValue xmi:id="taggedValue_Sn11">
        <key>
          <value content="casewright.evidence.location"/>
        </key>
        <content>
          <value content="evidence/audits/AU-7.pdf"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn11_2">
        <key>
          <value content="casewright.evidence.version"/>
        </key>
        <content>
          <value content="1"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn11_3">
        <key>
          <value content="casewright.evidence.owner"/>
        </key>
        <content>
          <value content="Quality"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn11_4">
        <key>
          <value content="casewright.evidence.valid_until"/>
        </key>
        <content>
          <value content="2036-06-30"/>
        </content>
      </taggedValue>
    </argumentElement>
    <argumentElement xmi:type="sacm:Claim" xmi:id="G33" assertionDeclaration="needsSupport">
      <name lang="en" content="G33"/>
      <description xmi:id="description_G33">
        <content>
          <value lang="en" content="Floor marshals keep pickers out of aisle 7 while trucks run there."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:Claim" xmi:id="G34">
      <name lang="en" content="G34"/>
      <description xmi:id="description_G34">
        <content>
          <value lang="en" content="Each person who enters Hall B has passed the induction on working near the trucks."/>
        </content>
      </description>
    </argumentElement>
    <argumentElement xmi:type="sacm:ArtifactReference" xmi:id="Sn12">
      <name lang="en" content="Sn12"/>
      <description xmi:id="description_Sn12">
        <content>
          <value lang="en" content="Access audit AU-9 revision 2, appendix A: 212 of 212 active badges have an induction record."/>
        </content>
      </description>
      <taggedValue xmi:id="taggedValue_Sn12">
        <key>
          <value content="casewright.evidence.location"/>
        </key>
        <content>
          <value content="evidence/audits/AU-9.pdf"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn12_2">
        <key>
          <value content="casewright.evidence.version"/>
        </key>
        <content>
          <value content="2"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn12_3">
        <key>
          <value content="casewright.evidence.owner"/>
        </key>
        <content>
          <value content="Site operations"/>
        </content>
      </taggedValue>
      <taggedValue xmi:id="taggedValue_Sn12_4">
        <key>
          <value content="casewright.evidence.valid_until"/>
        </key>
        <content>
          <value content="2036-06-30"/>
        </content>
      </taggedValue>
    </argumentElement>
    <argumentElement xmi:type="sacm:AssertedContext" xmi:id="context_C8" source="C8" target="G30"/>
    <argumentElement xmi:type="sacm:AssertedInference" xmi:id="inference_S5" source="G31 G32 G33 G34" target="G30" reasoning="S5"/>
    <argumentElement xmi:type="sacm:AssertedEvidence" xmi:id="evidence_Sn10" source="Sn10" target="G31"/>
    <argumentElement xmi:type="sacm:AssertedEvidence" xmi:id="evidence_Sn11" source="Sn11" target="G32"/>
    <argumentElement xmi:type="sacm:AssertedEvidence" xmi:id="evidence_Sn12" source="Sn12" target="G34"/>
  </argumentPackage>
  <terminologyPackage xmi:id="terminologyPackage">
    <name content="Terminology"/>
    <terminologyElement xmi:type="sacm:Term" xmi:id="T1" value="protective field">
      <name content="protective field"/>
      <description xmi:id="description_T1">
        <content>
          <value content="The area around the truck in which a detected object causes a stop demand. Its size depends on speed."/>
        </content>
      </description>
    </terminologyElement>
    <terminologyElement xmi:type="sacm:Term" xmi:id="T2" value="stop demand">
      <name content="stop demand"/>
      <description xmi:id="description_T2">
        <content>
          <value content="The signal from a scanner or an emergency stop button that removes drive torque and applies the brake."/>
        </content>
      </description>
    </terminologyElement>
    <terminologyElement xmi:type="sacm:Term" xmi:id="T3" value="muting">
      <name content="muting"/>
      <description xmi:id="description_T3">
        <content>
          <value content="The automatic, temporary suspension of personnel detection that lets the truck dock."/>
        </content>
      </description>
    </terminologyElement>
    <terminologyElement xmi:type="sacm:Term" xmi:id="T4" value="rated load">
      <name content="rated load"/>
      <description xmi:id="description_T4">
        <content>
          <value content="The greatest load that the truck may carry: 1,400 kg at a load centre of 600 mm."/>
        </content>
      </description>
    </terminologyElement>
  </terminologyPackage>
</sacm:AssuranceCasePackage>
