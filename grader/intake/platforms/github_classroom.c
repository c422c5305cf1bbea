/* GitHub Classroom: its roster and its sheet of grades, whose headings are never translated. The
 * cloned repositories are ordinary folders, named "ASSIGNMENT-USER". */
#include "intake/platforms/platform.h"

static bool knows_roster(Columns *columns) {
    const Sheet *sheet = columns->sheet;
    int user = column_headed(sheet, "github_username");
    if (user == NO_COLUMN) {
        return false;
    }
    columns->of[ROLE_USER_NAME] = user;
    int points = column_headed(sheet, "points_awarded");
    if (points != NO_COLUMN) {
        columns->of[ROLE_ID] = column_headed(sheet, "roster_identifier");
        columns->first_id = columns->last_id = column_headed(sheet, "student_repository_name");
    }
    return true;
}

const Platform GITHUB_CLASSROOM = {
    .name = "GitHub Classroom",
    .knows_roster = knows_roster,
    .prefixes_ids = true,
};
