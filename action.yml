name: loopgrade
description: Grade predictions of what Node.js programs print, with annotations and a summary
branding:
  icon: repeat
  color: green

inputs:
  submission:
    description: The student's folder, or one file of answers
    default: answers
  student:
    description: The student's id in assigned.csv, if the exercises have variants
    default: ''
  keys:
    description: A file from `loopgrade export`. Without it, the keys are made from the course
    default: ''
  course:
    description: The folder that holds exercises/, if there is no file of keys
    default: '.'
  only:
    description: Grade only the exercises that match these comma-separated globs
    default: ''
  feedback:
    description: How much to give away (format, score, hint or full)
    default: hint
  locale:
    description: The language of the feedback, such as vi. By default that of the keys, or English
    default: ''
  min-score:
    description: Fail the step under this percentage
    default: '0'
  format:
    description: Further formats, such as junit,html
    default: ''
  program:
    description: An installed loopgrade. Without it, the action builds one, which needs apt
    default: ''

outputs:
  score:
    description: The student's score; empty at the feedback level `format`
    value: ${{ steps.grade.outputs.score }}
  max-score:
    description: The most that the score could be
    value: ${{ steps.grade.outputs.max-score }}
  reports:
    description: The folder that holds report.json and the other formats
    value: ${{ steps.grade.outputs.reports }}

runs:
  using: composite
  steps:
    - id: grade
      shell: bash
      run: '"$GITHUB_ACTION_PATH/grader/scripts/action.sh"'
      env:
        INPUT_SUBMISSION: ${{ inputs.submission }}
        INPUT_STUDENT: ${{ inputs.student }}
        INPUT_KEYS: ${{ inputs.keys }}
        INPUT_COURSE: ${{ inputs.course }}
        INPUT_ONLY: ${{ inputs.only }}
        INPUT_FEEDBACK: ${{ inputs.feedback }}
        INPUT_LOCALE: ${{ inputs.locale }}
        INPUT_MIN_SCORE: ${{ inputs.min-score }}
        INPUT_FORMAT: ${{ inputs.format }}
        INPUT_PROGRAM: ${{ inputs.program }}
