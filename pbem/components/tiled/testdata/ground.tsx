<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="ground" tilewidth="80" tileheight="70" tilecount="25" columns="5">
 <image source="map-tiles.png" width="400" height="350"/>
 <tile id="0">
  <properties>
   <property name="ground" value="clear"/>
   <property name="letter" value="."/>
   <property name="source" value="printed chart"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="ground" value="woods"/>
   <property name="letter" value="w"/>
   <property name="source" value="printed chart"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="ground" value="town"/>
   <property name="letter" value="t"/>
   <property name="source" value="printed chart"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="ground" value="lake"/>
   <property name="letter" value="~"/>
   <property name="source" value="stand-in ours"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="ground" value="mixed"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="ground" value="broken"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="ground" value="rough"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="ground" value="mountain"/>
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="ground" value="grove"/>
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="ground" value="city"/>
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="ground" value="water"/>
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="region" value="paints a hex into a region"/>
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="height" value="0"/>
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="height" value="1"/>
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="height" value="2"/>
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="height" value="3"/>
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="height" value="4"/>
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="height" value="5"/>
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="height" value="6"/>
  </properties>
 </tile>
 <tile id="19">
  <properties>
   <property name="height" value="7"/>
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="height" value="8"/>
  </properties>
 </tile>
 <tile id="21">
  <properties>
   <property name="height" value="9"/>
  </properties>
 </tile>
</tileset>
