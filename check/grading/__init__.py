"""The instructor's kit: hands the course out, and grades a class with the one judge.

Grading has four steps, which share nothing but the output folder, so that each can resume or run
on another machine:

1. collecting.py adds submissions to the class. uploads.py divides them among the students,
   submission.py takes each student's answers, and joining.py lays those over the earlier ones.
2. survey.py starts the sandbox, and finds what this machine can judge.
3. workers.py judges each distinct file once.
4. publishing.py writes the results, and outputs.py keeps those that someone has edited.
   marks.py makes points of the verdicts, by the scheme.
"""
