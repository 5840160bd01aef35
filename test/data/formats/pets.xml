<?xml version="1.0" encoding="utf-8"?>
<data>
  <row>
    <index>0</index>
    <age>3</age>
  </row>
  <row>
    <index>1</index>
    <age>11</age>
  </row>
  <row>
    <index>2</index>
    <age>5</age>
  </row>
</data>
