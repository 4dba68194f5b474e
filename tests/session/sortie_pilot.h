/* A model pilot for every kind of job, who flies by commands alone. It cruises by the autopilot, under warp,
 * and does the work in the field on the hover aid, with a stick. It finds a beacon by its signal. */
#pragma once

#include "session/session.h"

typedef struct {
    Session *session;
    double real_s; /* at the controls: time under warp counts at the safe rate */
} SortiePilot;

/* One tenth of a second of flying toward a point, at no more than a speed. */
void sortie_pilot_steer(SortiePilot *pilot, Vec3 aim, double speed_m_s);
/* To the hand-over short of the target. It does nothing if that is near. */
void sortie_pilot_cruise(SortiePilot *pilot);
/* Until the sortie has reached a stage, or is over. It fails the test if that takes 20 minutes. */
void sortie_pilot_work(SortiePilot *pilot, SortieStage until);
/* To the marked pad, and down on it. */
void sortie_pilot_land(SortiePilot *pilot);
/* All three, for the job that has been accepted. */
void sortie_pilot_fly(SortiePilot *pilot);
