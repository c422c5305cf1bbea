<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{{#groups}}
  <question type="category">
    <category><text>loopgrade{{#is_drawn}}/{{name}}{{/is_drawn}}</text></category>
  </question>
{{#items}}
  <question type="{{#is_typed}}cloze{{/is_typed}}{{^is_typed}}multichoice{{/is_typed}}">
    <name><text>{{name}}</text></name>
    <questiontext format="html"><text>{{text}}</text></questiontext>
    <generalfeedback format="html"><text>{{explanation}}</text></generalfeedback>
{{^is_typed}}
    <defaultgrade>{{points}}</defaultgrade>
    <single>false</single>
    <shuffleanswers>true</shuffleanswers>
    <answernumbering>none</answernumbering>
{{#answers}}
    <answer fraction="{{percent}}" format="html">
      <text>{{text}}</text>
      <feedback format="html"><text>{{feedback}}</text></feedback>
    </answer>
{{/answers}}
{{/is_typed}}
  </question>
{{/items}}
{{/groups}}
</quiz>
