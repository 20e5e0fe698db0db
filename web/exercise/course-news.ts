/** The latest word on whether a course system has the student's progress. Outside a course there is none. */
class CourseNews extends EventTarget {
  message = "";
  isTrouble = false;

  tell(message: string, isTrouble = false) {
    Object.assign(this, { message, isTrouble });
    this.dispatchEvent(new Event("change"));
  }

  warn(message: string) {
    this.tell(message, true);
  }
}

export const courseNews = new CourseNews();
