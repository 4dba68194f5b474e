/* Careers that are set up for a job, and checks of the job's ground. */
#pragma once

#include "session/sortie_pilot.h"

typedef struct {
    Session *session;
    Vehicle *vehicle;
    Career *career;
    SortiePilot pilot;
} JobCareer;

/* Gives the session's career two flights and plenty of credits. */
JobCareer job_career_of(Session *session);
void job_career_promote(JobCareer *c, const char *rank);
/* Gives the craft, and changes to it. */
void job_career_fly(JobCareer *c, int craft);
/* Makes the job, changes to a craft that can fly it, and accepts it. */
Lot job_career_accept(JobCareer *c, const JobOrder *order);

/* Fails unless there is a spot to land on where one is needed, and each gate's rim and the way between them
 * are clear of the ground. */
void job_assert_ground(const Physics *physics, const Job *job);
