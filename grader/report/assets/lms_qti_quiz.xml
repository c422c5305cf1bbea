<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{id}}" title="{{title}}">
<qtimetadata>
  <qtimetadatafield><fieldlabel>cc_maxattempts</fieldlabel><fieldentry>1</fieldentry></qtimetadatafield>
</qtimetadata>
<section ident="root_section">
{{#groups}}
{{#is_drawn}}
<section ident="{{id}}" title="{{name}}">
<selection_ordering>
  <selection>
    <selection_number>1</selection_number>
    <selection_extension><points_per_item>{{points}}</points_per_item></selection_extension>
  </selection>
</selection_ordering>
{{/is_drawn}}
{{#items}}
<item ident="{{id}}" title="{{name}}">
  <itemmetadata>
    <qtimetadata>
      <qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>{{#is_typed}}short_answer_question{{/is_typed}}{{^is_typed}}multiple_answers_question{{/is_typed}}</fieldentry></qtimetadatafield>
      <qtimetadatafield><fieldlabel>points_possible</fieldlabel><fieldentry>{{points}}</fieldentry></qtimetadatafield>
    </qtimetadata>
  </itemmetadata>
  <presentation>
    <material><mattext texttype="text/html">{{text}}</mattext></material>
{{#is_typed}}
    <response_str ident="response1" rcardinality="Single">
      <render_fib><response_label ident="answer1" rshuffle="No"/></render_fib>
    </response_str>
{{/is_typed}}
{{^is_typed}}
    <response_lid ident="response1" rcardinality="Multiple">
      <render_choice>
{{#answers}}
        <response_label ident="{{number}}"><material><mattext texttype="text/html">{{text}}</mattext></material></response_label>
{{/answers}}
      </render_choice>
    </response_lid>
{{/is_typed}}
  </presentation>
  <resprocessing>
    <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
{{#explanation}}
    <respcondition continue="Yes">
      <conditionvar><other/></conditionvar>
      <displayfeedback feedbacktype="Response" linkrefid="general_fb"/>
    </respcondition>
{{/explanation}}
{{#answers}}
{{#feedback}}
    <respcondition continue="Yes">
      <conditionvar><varequal respident="response1">{{number}}</varequal></conditionvar>
      <displayfeedback feedbacktype="Response" linkrefid="{{number}}_fb"/>
    </respcondition>
{{/feedback}}
{{/answers}}
    <respcondition continue="No">
      <conditionvar>
{{#is_typed}}
{{#answers}}
        <varequal respident="response1">{{text}}</varequal>
{{/answers}}
{{/is_typed}}
{{^is_typed}}
        <and>
{{#answers}}
          {{^is_right}}<not>{{/is_right}}<varequal respident="response1">{{number}}</varequal>{{^is_right}}</not>{{/is_right}}
{{/answers}}
        </and>
{{/is_typed}}
      </conditionvar>
      <setvar action="Set" varname="SCORE">100</setvar>
    </respcondition>
  </resprocessing>
{{#explanation}}
  <itemfeedback ident="general_fb"><flow_mat><material><mattext texttype="text/html">{{explanation}}</mattext></material></flow_mat></itemfeedback>
{{/explanation}}
{{#answers}}
{{#feedback}}
  <itemfeedback ident="{{number}}_fb"><flow_mat><material><mattext texttype="text/html">{{feedback}}</mattext></material></flow_mat></itemfeedback>
{{/feedback}}
{{/answers}}
</item>
{{/items}}
{{#is_drawn}}
</section>
{{/is_drawn}}
{{/groups}}
</section>
</assessment>
</questestinterop>
